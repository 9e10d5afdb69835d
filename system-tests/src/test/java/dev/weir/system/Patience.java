package dev.weir.system;

import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for things that happen in their own time. */
public final class Patience {
  private Patience() {}

  public static void await(String what, Callable<Boolean> condition) throws Exception {
    await(() -> what, () -> true, condition);
  }

  /** Also gives up as soon as the condition can no longer come true. */
  static void await(Supplier<String> what, BooleanSupplier possible, Callable<Boolean> condition)
      throws Exception {
    long deadline = System.nanoTime() + WeirProcess.PATIENCE.toNanos();
    while (true) {
      boolean hopeless = !possible.getAsBoolean() || System.nanoTime() - deadline > 0;
      if (condition.call()) {
        return;
      }
      if (hopeless) {
        throw new AssertionError("Gave up waiting for " + what.get());
      }
      Thread.sleep(20);
    }
  }
}
