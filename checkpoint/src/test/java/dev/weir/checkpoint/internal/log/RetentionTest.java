package dev.weir.checkpoint.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RetentionTest {
  private static final int WHOLE = Snapshot.KEY_GROUPS;

  private final SampleLog sample = new SampleLog();

  /** Snapshots are at 1, 4, 7 and so on. */
  private void appendTrimming(int commits, Retention retention) {
    for (int i = 0; i < commits; i++) {
      retention.trim(sample.append(i % 3 == 0 ? WHOLE : 0));
    }
  }

  private void assertHolds(long first, long last) {
    List<Long> expected = LongStream.rangeClosed(first, last).boxed().toList();
    for (String kind : List.of(Names.COMMITS, Names.STATE, SampleLog.PARTITION + "/")) {
      assertThat(sample.numbers(kind)).as(kind).isEqualTo(expected);
    }
  }

  @Test
  void keepsEverythingWithinTheLimits() {
    appendTrimming(20, new Retention(sample.log, 20_000, Long.MAX_VALUE));

    assertHolds(1, 20);
  }

  @Test
  void keepsTheNewestSnapshotAtOrBeforeTheOldestRetainedBatch() {
    appendTrimming(20, new Retention(sample.log, 5000, Long.MAX_VALUE));

    assertHolds(13, 20);
  }

  @Test
  void theSizeLimitOverrulesTheTime() {
    appendTrimming(20, new Retention(sample.log, Long.MAX_VALUE, 7 * SampleLog.STATE_BYTES));

    assertHolds(16, 20);
  }

  @Test
  void theNewestWholeSnapshotStaysWhateverTheLimits() {
    Retention retention = new Retention(sample.log, 0, 0);
    appendTrimming(5, retention);
    retention.trim(sample.append(WHOLE / 2));
    retention.trim(sample.append(0));
    assertHolds(4, 7);

    Commit completing = sample.append(WHOLE / 2);
    retention.trim(completing);

    assertHolds(6, 8);
    assertThat(sample.log.positions(completing)).containsEntry(SampleLog.PARTITION, "9");
  }

  @Test
  void aRestartWithLowerLimitsTrimsWhatEarlierRunsKeptOrLeftBehind() {
    sample.write(Names.OUTPUT, 2);
    appendTrimming(20, new Retention(sample.log, 9000, Long.MAX_VALUE));
    sample.write(Names.STATE, 3);

    new Retention(sample.log, 0, 0).trim(sample.append(0));

    assertHolds(19, 21);
    assertThat(sample.numbers(Names.OUTPUT)).isEmpty();
  }
}
