package dev.weir.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Turns SIGTERM and Ctrl-C into a clean stop, after which the process exits with its own status.
 */
final class Shutdown {
  /**
   * Just past the job's own deadline, for when a stuck reader of the output holds up the exit too.
   */
  private static final long DEADLINE_SECONDS = 28;

  private final CompletableFuture<Void> requested = new CompletableFuture<>();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final Thread hook = new Thread(this::stopAndHalt, "weir-shutdown");

  private Shutdown() {}

  static Shutdown install() {
    Shutdown shutdown = new Shutdown();
    Runtime.getRuntime().addShutdownHook(shutdown.hook);
    return shutdown;
  }

  /** Runs {@code stop} when a signal comes, or now if one has. */
  void onSignal(Runnable stop) {
    CompletableFuture<Void> unused = requested.thenRun(stop);
  }

  boolean wasSignalled() {
    return requested.isDone();
  }

  /** Only a halt can replace the status that the JVM gives to a signal. */
  private void stopAndHalt() {
    requested.complete(null);
    Runtime.getRuntime()
        .halt(status.completeOnTimeout(1, DEADLINE_SECONDS, TimeUnit.SECONDS).join());
  }

  void exit(int code) {
    status.complete(code);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException signalled) {
      // The hook is running, and halts with this status.
    }
    System.exit(code);
  }
}
