package dev.weir.streaming.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.checkpoint.internal.store.OwnershipLostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a folder holds output out of sight, and makes it visible. */
class FolderRulesTest {
  private final World world = new World(1);
  private final CountingJob job = new CountingJob();

  @Test
  void outputStaysHiddenUntilItsFileIsOldEnoughEvenWithoutFurtherInput() {
    job.idleAfter(4);
    job.rollMillis = 10_000;
    SimulatedProcess process = world.launch(job).runTo("wait", 2);
    assertThat(world.rows("/events")).isEmpty();

    process.runFor(Duration.ofSeconds(12));

    assertThat(world.rows("/events")).hasSize(8);
    process.stop();
  }

  @Test
  void aFoldersOutputIsNotWrittenToTheCheckpointAsWell() {
    job.eventSinks = List.of("/events");
    job.countSinks = List.of("/counts");

    assertThat(world.launch(job).runUntil(step -> step.startsWith("checkpoint put output")))
        .isFalse();
    Oracle.assertEachRecordOnce(world.rows("/events"), job);
  }

  @Test
  void numberingGoesOnWhenAReaderTakesThePartsAway() {
    job.rollBytes = 1;
    for (String step : List.of("folder rename", "folder delete", "checkpoint commit")) {
      world.launch(job).runTo(step, 0).kill();
      takePartsAway();
    }
    world.run(job);
    takePartsAway();
    job.recordsPerPartition++;
    world.run(job);

    assertThat(world.disk.rowsAsTheyAppeared("/events")).isEqualTo(world.rows("events"));
  }

  private void takePartsAway() {
    world.disk.paths("/events").stream()
        .filter(path -> path.contains("/part-"))
        .forEach(world.disk::remove);
  }

  @Test
  void theHiddenFilesOfAnotherJobAreLeftAlone() {
    world.launch(job).runTo("function map", 1).kill();
    Map<String, byte[]> first = world.checkpoint.copy();
    world.checkpoint.restore(Map.of());
    world.run(job);
    world.run(job);
    world.checkpoint.restore(first);

    world.run(job);

    assertThat(world.rows("/events")).hasSize(32).hasSameElementsAs(world.rows("events"));
  }

  @Test
  void aZombieLeavesTheHiddenFileOfItsSuccessorAlone() {
    SimulatedProcess zombie = world.launch(job);
    zombie.runUntil(step -> world.checkpoint.commits == 1 && step.equals("folder list"));
    SimulatedProcess successor = world.launch(job).runTo("function map", 1);

    assertThat(zombie.runToEnd()).isInstanceOf(OwnershipLostException.class);

    successor.finish();
    Oracle.assertExactlyOnce(world, job);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1000})
  void aDeletedHiddenFileIsReportedAndCanBeGivenUp(long rollBytes) {
    job.rollBytes = rollBytes;
    world.launch(job).runTo("events publish", 0).kill();
    world.disk.paths("/events", ".held").forEach(world.disk::remove);

    assertThatThrownBy(() -> world.run(job))
        .hasMessageContainingAll("/events has lost a hidden file", "--drop-output '/events'");

    job.settings = builder -> builder.dropOutput("/events");
    world.run(job);
    assertThat(world.rows("/events")).isEqualTo(world.rows("events").subList(4, 16));
  }

  /** 50,000 mostly empty batches into a folder, with kills. */
  @Test
  void manyEmptyBatchesLeaveFewFilesAndLittleMetadata() throws InterruptedException {
    long start = world.clockMillis;
    job.batchMillis = 0;
    job.partitions = 1;
    job.recordsPerPartition = 1000;
    job.arrived = () -> (world.clockMillis - start) / 5000; // one in 50 batches of 100 ms
    job.rollMillis = 60_000;
    job.settings = builder -> builder.retain(Duration.ofMinutes(5));
    int kills = 0;
    for (SimulatedProcess process = world.launch(job);
        process.runSteps(1 + world.random.nextInt(10_000));
        process = world.launch(job)) {
      process.kill();
      kills++;
      assertThat(world.disk.paths("/events").stream().filter(path -> path.contains("/.")))
          .hasSizeLessThan(6);
      assertThat(world.checkpoint.blobs).hasSizeLessThan(1000);
    }

    Oracle.assertRecovers(world, job);
    assertThat(world.clockMillis - start).isGreaterThanOrEqualTo(50_000 * 100);
    assertThat(kills).isGreaterThan(10);
    assertThat(world.disk.paths("/events")).hasSizeLessThan(5000 / 60 + kills + 3);
    assertThat(world.disk.paths("/events", ".marker")).hasSize(1);
  }
}
