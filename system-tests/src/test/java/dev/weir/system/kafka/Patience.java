package dev.weir.system.kafka;

import dev.weir.system.WeirProcess;
import java.util.concurrent.Callable;

/** Waits for things that happen in their own time. */
final class Patience {
  private Patience() {}

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + WeirProcess.PATIENCE.toNanos();
    while (!condition.call()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("Gave up waiting for " + what);
      }
      Thread.sleep(10);
    }
  }
}
