package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.ProgressLine.Sample;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private static final long TWO_SECONDS = 2_000_000_000L;

  @Test
  void timeLeftFollowsTheFallOfTheLagAndNotTheRateOfReading() {
    assertThat(
            ProgressLine.describe(
                new Sample(0, 1, 0, 0, 9000, 0),
                new Sample(TWO_SECONDS, 3, 4000, 3_000_000, 8000, 0)))
        .isEqualTo(
            "batch 3 | 4.0k records | 2.0k records/s, 1.5 MB/s | lag 8.0k records, 16 s left");
  }

  @Test
  void aFileHasItsLagInBytes() {
    assertThat(
            ProgressLine.describe(
                new Sample(0, 0, 0, 0, 0, 0), new Sample(TWO_SECONDS, 1, 10, 2000, 0, 600_000)))
        .endsWith("lag 600.0 kB, 10 min left");
  }

  @Test
  void aLagThatGrowsPromisesNoEnd() {
    assertThat(
            ProgressLine.describe(
                new Sample(0, 1, 0, 0, 10, 0), new Sample(TWO_SECONDS, 2, 5, 5, 20, 0)))
        .endsWith("lag 20 records, not falling");
  }

  @Test
  void anIdleJobHasNoRate() {
    Sample last = new Sample(TWO_SECONDS, 2, 5, 50, 0, 0);
    assertThat(ProgressLine.describe(last, last))
        .isEqualTo("batch 2 | 5 records | 0 records/s, 0 B/s | no lag");
  }
}
