package dev.weir.streaming.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.internal.support.Causes;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one delivery at a time beside the loop, so that a batch computes while the last one
 * publishes.
 */
final class CommitThread implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(CommitThread.class);
  private static final long PATIENCE_SECONDS = 5;
  private static final long REMINDER_SECONDS = 60;

  interface Work {
    void run() throws InterruptedException;
  }

  private final ExecutorService thread;
  private final Supplier<String> activity;
  private final Runnable onFailure;
  private volatile Future<?> current = CompletableFuture.completedFuture(true);

  CommitThread(ExecutorService thread, Supplier<String> activity, Runnable onFailure) {
    this.thread = thread;
    this.activity = activity;
    this.onFailure = onFailure;
  }

  /** Starts a delivery. The caller has awaited the one before it. */
  void submit(Work work) {
    current =
        thread.submit(
            () -> {
              try {
                work.run();
                return true;
              } catch (Throwable e) {
                onFailure.run();
                throw e;
              }
            });
  }

  /** Waits for the latest delivery, and throws what it threw. Any thread may call this. */
  void await() throws InterruptedException {
    Future<?> delivery = current;
    for (long seconds = PATIENCE_SECONDS; ; seconds = REMINDER_SECONDS) {
      try {
        delivery.get(seconds, TimeUnit.SECONDS);
        return;
      } catch (TimeoutException e) {
        LOG.warn(
            "Waiting for {}, which is slow or out of reach. No input is read meanwhile.",
            activity.get());
      } catch (ExecutionException e) {
        if (e.getCause() instanceof InterruptedException interrupted) {
          throw interrupted;
        }
        throw Causes.unchecked(requireNonNull(e.getCause()));
      }
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
    try {
      thread.awaitTermination(1, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
