package dev.weir.streaming.sources;

import java.util.List;
import java.util.Set;

/** The threads that Weir has started since this was made. */
final class JobThreads {
  private final Set<Thread> earlier = Thread.getAllStackTraces().keySet();

  List<Thread> alive() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("weir-") && !earlier.contains(thread))
        .toList();
  }

  /** A thread that reads a socket is runnable, so one that waits has no room for its lines. */
  boolean receiverIs(Thread.State state) {
    return alive().stream()
        .anyMatch(thread -> thread.getName().equals("weir-receiver") && thread.getState() == state);
  }

  void awaitReceiver(Thread.State state) throws InterruptedException {
    while (!receiverIs(state)) {
      Thread.sleep(1);
    }
  }

  /** Returns the threads that are left after plenty of time to end. */
  List<Thread> survivors() throws InterruptedException {
    for (Thread thread : alive()) {
      thread.join(20_000);
    }
    return alive();
  }
}
