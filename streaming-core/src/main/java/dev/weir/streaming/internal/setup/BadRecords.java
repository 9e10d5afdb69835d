package dev.weir.streaming.internal.setup;

import dev.weir.batch.WeirException;
import dev.weir.streaming.BadRecordPolicy;
import java.io.Serializable;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job's bad-record policy at work. It warns of skipped records without flooding the log. */
public final class BadRecords implements Serializable {
  private static final Logger LOG = LoggerFactory.getLogger(BadRecords.class);
  private static final int WARNINGS_IN_FULL = 10;
  private static final long WARNING_GAP_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final BadRecordPolicy policy;
  private long skipped;
  private long warnedAtNanos;

  public BadRecords(BadRecordPolicy policy) {
    this.policy = policy;
  }

  /**
   * Throws if the policy is to fail, and else returns so that the record is left out.
   *
   * @param problem a sentence that names the place and the cause; it may be costly to make
   * @param remedy a clause that says how to make such a record good
   */
  public synchronized void handle(
      Supplier<String> problem, String remedy, @Nullable Throwable cause) {
    if (policy == BadRecordPolicy.FAIL) {
      throw new WeirException(
          "%s. %s, or leave such records out with --on-bad-record skip."
              .formatted(problem.get(), remedy),
          cause);
    }
    long now = System.nanoTime();
    if (++skipped <= WARNINGS_IN_FULL || now - warnedAtNanos > WARNING_GAP_NANOS) {
      warnedAtNanos = now;
      LOG.warn("{}. Skipped it ({} so far).", problem.get(), skipped);
    }
  }

  public void tooLong(Supplier<String> place) {
    handle(
        () -> place.get() + " is longer than the limit of 16 MiB",
        "Break it into shorter lines",
        null);
  }

  /** Gives the total, if the warnings have not. */
  public synchronized void summarize() {
    if (skipped > WARNINGS_IN_FULL) {
      LOG.warn("Skipped {} bad records in all.", skipped);
    }
  }
}
