package dev.weir.streaming.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Aggregators;
import dev.weir.batch.Pair;
import dev.weir.batch.internal.support.Daemons;
import dev.weir.streaming.DStream;
import dev.weir.streaming.RunningAggregate;
import dev.weir.streaming.SimulationAccess;
import dev.weir.streaming.Sinks;
import dev.weir.streaming.StreamingContext;
import dev.weir.streaming.internal.setup.Environment;
import dev.weir.streaming.internal.setup.SystemEnvironment;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs on a real RocksDB checkpoint and real threads; only the clock is made up. */
class RealCheckpointTest {
  private static final int KEYS = 2000;
  private static final long RETAIN_BYTES = 2 << 20;

  @TempDir Path folder;

  private final AtomicLong clockMillis = new AtomicLong();
  private final AtomicLong writtenBytes = new AtomicLong();
  private final AtomicLong peakBytes = new AtomicLong();

  private StreamingContext.Builder builder() {
    Environment environment =
        new SystemEnvironment() {
          @Override
          public long clockMillis() {
            return clockMillis.get();
          }
        };
    return SimulationAccess.builderOn(environment).checkpoint(folder.toString()).memory(16 << 20);
  }

  /** Each batch takes a minute, and rewrites half of the keys: about 100 KB. */
  private RunningAggregate<String, Long> countBatches(StreamingContext context, int batches) {
    Runnable passTime = () -> clockMillis.addAndGet(60_000);
    String padding = "-".repeat(100);
    return context
        .read(
            new NumberedSource(
                1, () -> Long.MAX_VALUE, (long) batches * KEYS / 2, KEYS / 2, passTime))
        .keyBy(id -> Long.parseLong(id.substring(2)) % KEYS + padding)
        .aggregate(Aggregators.count());
  }

  private void runAndCheckState(StreamingContext.Builder builder, int batches)
      throws InterruptedException {
    try (StreamingContext context = builder.build()) {
      RunningAggregate<String, Long> counts = countBatches(context, batches);
      context.addStreamingListener(
          batch -> {
            writtenBytes.addAndGet(100 * batch.records());
            peakBytes.accumulateAndGet(bytesIn(folder.toFile()), Math::max);
          });
      context.run();
      assertThat(counts.takeOrdered(KEYS + 1, Comparator.comparing(Pair::key)))
          .hasSize(KEYS)
          .allMatch(count -> count.value() == batches / 2);
    }
  }

  /** Files come and go meanwhile, which this old API takes calmly. */
  private static long bytesIn(File file) {
    File[] inside = file.listFiles();
    return inside == null
        ? file.length()
        : Arrays.stream(inside).mapToLong(RealCheckpointTest::bytesIn).sum();
  }

  @Test
  void diskUseStaysNearTheSizeToRetain() throws InterruptedException {
    for (int run = 1; run <= 3; run++) {
      runAndCheckState(
          builder().threads(run).retain(Duration.ofDays(9)).retainSize(RETAIN_BYTES), 80 * run);
    }

    assertThat(writtenBytes).hasValueGreaterThan(10 * RETAIN_BYTES);
    assertThat(peakBytes).hasValueBetween(RETAIN_BYTES / 2, 4 * RETAIN_BYTES);
  }

  @Test
  void diskUseFollowsTheTimeToRetain() throws InterruptedException {
    for (int run = 1; run <= 2; run++) {
      runAndCheckState(builder().threads(5 - run).retain(Duration.ofMinutes(10)), 200 * run);
    }

    assertThat(peakBytes).hasValueLessThan(writtenBytes.get() / 2);
  }

  @Test
  void stagedOutputDoesNotStayOnDiskWithTheStateBesideIt() throws InterruptedException {
    int batches = 120;
    byte[] row = new byte[1000];
    try (StreamingContext context =
        builder().retain(Duration.ofDays(9)).retainSize(RETAIN_BYTES).build()) {
      DStream<String> ids =
          context.read(new NumberedSource(1, () -> Long.MAX_VALUE, batches * 400L, 400, () -> {}));
      ids.keyBy(id -> id.hashCode() % 400).aggregate(Aggregators.count());
      ids.writeTo(Sinks.display("wide", (id, out) -> out.write(row, 0, row.length), rows -> {}));
      context.addStreamingListener(
          batch -> peakBytes.accumulateAndGet(bytesIn(folder.toFile()), Math::max));
      context.run();
    }

    assertThat(peakBytes).hasValueLessThan(batches * 400L * row.length / 3);
  }

  /** Two processes on one checkpoint, as two jobs of one JVM. */
  @Test
  void aSecondJobIsRefusedAndTheFirstIsUnharmed() throws InterruptedException {
    try (StreamingContext first = builder().build();
        StreamingContext second = builder().build()) {
      countBatches(first, 2);
      countBatches(second, 4);
      first.start();

      assertThatThrownBy(second::start)
          .hasMessageContainingAll(folder + " is in use by another running job", "--wait-for-lock");
      first.awaitTermination();
    }
    runAndCheckState(builder(), 4);
  }

  /** Two processes on one checkpoint, of which the second waits for the lock. */
  @Test
  void aWaitingJobTakesOverWhenTheFirstEnds() throws Exception {
    FutureTask<Boolean> second =
        new FutureTask<>(
            () -> {
              runAndCheckState(builder().waitForLock(true), 4);
              return true;
            });
    try (StreamingContext first = builder().build()) {
      countBatches(first, 2);
      first.run();
      Daemons.start("second", second);
      awaitAJobThatWaitsForTheLock(second);
    }

    assertThat(second.get()).isTrue();
    assertThat(writtenBytes).as("only the last two batches").hasValue(100 * KEYS);
  }

  @Test
  void aJobThatWaitsForTheLockCanBeStopped() throws Exception {
    try (StreamingContext first = builder().build();
        StreamingContext second = builder().waitForLock(true).build()) {
      countBatches(first, 2);
      countBatches(second, 4);
      first.run();
      FutureTask<Boolean> running =
          new FutureTask<>(
              () -> {
                second.run();
                return true;
              });
      Daemons.start("second", running);
      awaitAJobThatWaitsForTheLock(running);

      second.requestStop();

      assertThat(running.get()).isTrue();
    }
  }

  private static void awaitAJobThatWaitsForTheLock(FutureTask<?> job) {
    while (Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .noneMatch(frame -> frame.getClassName().endsWith("FolderLock"))) {
      assertThat(job.isDone()).as("ended without waiting").isFalse();
    }
  }
}
