package dev.weir.streaming.internal.setup;

import dev.weir.batch.internal.memory.PageStore;
import dev.weir.batch.internal.plan.Runner;
import dev.weir.checkpoint.internal.store.CheckpointStore;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The time, storage and threads that a job runs on. Tests pass in their own. */
public interface Environment {
  long clockMillis();

  /** Waits for a permit, or until that much time has passed; returns whether it got one. */
  boolean await(Semaphore signal, long millis) throws InterruptedException;

  /** Waits beside the job for it to be done; returns false if the time ran out first. */
  default boolean awaitDeadline(CountDownLatch done, long millis) throws InterruptedException {
    return done.await(millis, TimeUnit.MILLISECONDS);
  }

  CheckpointStore openStore(Settings settings, PageStore pages) throws InterruptedException;

  Runner newRunner(Settings settings, PageStore pages);

  /** Returns the thread that commits and publishes. */
  ExecutorService newCommitThread();

  /** Returns about how many bytes one call to a sink may hold. */
  long publishBytes(Settings settings);

  /** Waits before attempt number {@code failures + 1} at something that is out of reach. */
  default void backOff(int failures) throws InterruptedException {
    await(new Semaphore(0), Math.min(2000, 25L << Math.min(failures, 10)));
  }
}
