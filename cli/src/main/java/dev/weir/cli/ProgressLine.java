package dev.weir.cli;

import dev.weir.streaming.BatchInfo;
import dev.weir.streaming.StreamingListener;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;

/** Keeps a line on the terminal with the job's rate, its lag, and the time left on a backlog. */
final class ProgressLine implements StreamingListener, AutoCloseable {
  private static final long REFRESH_MILLIS = 250;

  /** Rates are taken over about this long. */
  private static final long WINDOW_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** Where the job stood at one moment. */
  record Sample(
      long nanos, long batch, long records, long bytes, long recordsLeft, long bytesLeft) {}

  private final Terminal terminal;
  private final Deque<Sample> samples = new ArrayDeque<>();
  private final Timer timer = new Timer("weir-progress", true);
  private final long startNanos = System.nanoTime();
  private boolean closed;

  ProgressLine(Terminal terminal) {
    this.terminal = terminal;
    samples.add(new Sample(startNanos, 0, 0, 0, 0, 0));
    if (terminal.showsProgress()) {
      timer.schedule(
          new TimerTask() {
            @Override
            public void run() {
              refresh();
            }
          },
          REFRESH_MILLIS,
          REFRESH_MILLIS);
    }
  }

  @Override
  public synchronized void onBatchCompleted(BatchInfo batch) {
    Sample last = samples.getLast();
    long now = System.nanoTime();
    samples.add(
        new Sample(
            now,
            batch.batch(),
            last.records + batch.records(),
            last.bytes + batch.bytes(),
            batch.recordsLeft(),
            batch.bytesLeft()));
    forgetBefore(now - WINDOW_NANOS);
  }

  /** Keeps one sample from before, to measure from. */
  private void forgetBefore(long nanos) {
    Sample first = samples.removeFirst();
    while (!samples.isEmpty() && samples.getFirst().nanos - nanos < 0) {
      first = samples.removeFirst();
    }
    samples.addFirst(first);
  }

  private synchronized void refresh() {
    if (!closed) {
      forgetBefore(System.nanoTime() - WINDOW_NANOS);
      terminal.showProgress(describe(samples.getFirst(), samples.getLast()));
    }
  }

  static String describe(Sample first, Sample last) {
    if (last.batch == 0) {
      return "waiting for input";
    }
    double seconds = Math.max(1e-9, (last.nanos - first.nanos) / 1e9);
    double recordRate = (last.records - first.records) / seconds;
    double byteRate = (last.bytes - first.bytes) / seconds;
    String line =
        "batch %d | %s records | %s records/s, %sB/s | "
            .formatted(
                last.batch,
                brief(last.records),
                brief(Math.round(recordRate)),
                spaced(Math.round(byteRate)));
    if (last.recordsLeft > 0) {
      return line
          + "lag "
          + brief(last.recordsLeft)
          + " records"
          + timeLeft(first.recordsLeft, last.recordsLeft, seconds, recordRate);
    }
    if (last.bytesLeft > 0) {
      return line
          + "lag "
          + spaced(last.bytesLeft)
          + "B"
          + timeLeft(first.bytesLeft, last.bytesLeft, seconds, byteRate);
    }
    return line + "no lag";
  }

  /** Goes by how fast the lag falls, since more input may be arriving. */
  private static String timeLeft(long lagBefore, long lag, double seconds, double readRate) {
    double fallRate = lagBefore == 0 ? readRate : (lagBefore - lag) / seconds;
    if (fallRate <= 0) {
      return ", not falling";
    }
    long left = (long) Math.ceil(lag / fallRate);
    return ", "
        + (left < 120 ? left + " s" : left < 7200 ? left / 60 + " min" : left / 3600 + " h")
        + " left";
  }

  private static String brief(long amount) {
    return spaced(amount).replace(" ", "");
  }

  private static String spaced(long amount) {
    int thousands = amount < 1000 ? 0 : (int) Math.min(4, Math.log10((double) amount) / 3);
    return thousands == 0
        ? amount + " "
        : String.format(
            Locale.ROOT, "%.1f %c", amount / Math.pow(1000, thousands), " kMGT".charAt(thousands));
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.cancel();
    if (terminal.showsProgress()) {
      Sample last = samples.getLast();
      terminal.showProgress(
          String.format(
              Locale.ROOT,
              "%,d records, %sB in %.1f s",
              last.records,
              spaced(last.bytes),
              (System.nanoTime() - startNanos) / 1e9));
    }
  }
}
