package dev.weir.streaming.internal.loop;

import dev.weir.streaming.internal.setup.Environment;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;

/** How other threads reach the loop. */
final class Signals {
  private final Semaphore wakeUps = new Semaphore(0);
  private final AtomicBoolean stopRequested = new AtomicBoolean();

  /** Makes the loop start its next batch now. */
  void wakeUp() {
    wakeUps.release();
  }

  /** Returns whether this was the first request. */
  boolean requestStop() {
    boolean first = !stopRequested.getAndSet(true);
    wakeUp();
    return first;
  }

  boolean isStopRequested() {
    return stopRequested.get();
  }

  /** Returns whether the loop was woken before the time was up. */
  boolean await(Environment environment, long millis) throws InterruptedException {
    boolean woken = environment.await(wakeUps, millis);
    wakeUps.drainPermits();
    return woken;
  }
}
