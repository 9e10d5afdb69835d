package dev.weir.streaming.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Aggregators;
import dev.weir.checkpoint.internal.log.Commit;
import dev.weir.checkpoint.internal.store.OwnershipLostException;
import dev.weir.checkpoint.internal.store.UncertainWriteException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Which job and which process output belongs to, and which state a job may take over. */
class IdentityRulesTest {
  private final World world = new World(1);
  private final CountingJob job = new CountingJob();

  /** A fresh checkpoint writes to a sink that holds earlier output. */
  @Test
  void aNewJobNeitherSkipsItsOutputNorOverwritesThatOfAnother() {
    world.run(job);
    List<String> earlier = world.rows("events");
    world.checkpoint.restore(Map.of());

    world.run(job);

    List<String> all = world.rows("events");
    assertThat(all).startsWith(earlier.toArray(String[]::new));
    Oracle.assertEachRecordOnce(all.subList(earlier.size(), all.size()), job);
    assertThat(world.rows("/events")).isEqualTo(all);
  }

  @Test
  void theJobIdStaysAndSequencesGoOnFromRunToRun() {
    world.launch(job).runTo("checkpoint commit", 2).kill();
    world.run(job);

    List<Commit> log = world.checkpoint.log();
    assertThat(log).extracting(Commit::jobId).containsOnly(log.get(0).jobId());
    assertThat(log).extracting(Commit::tag).doesNotHaveDuplicates();
    assertThat(log.stream().map(Commit::sequence).toList())
        .isEqualTo(LongStream.rangeClosed(1, world.checkpoint.commits).boxed().toList());
  }

  @Test
  void aZombieThatReconnectsPublishesNothing() {
    SimulatedProcess zombie = world.launch(job).runTo("events publish", 1);
    SimulatedProcess successor = world.launch(job).runTo("events publish", 0);
    List<String> before = world.rows("events");

    assertThat(zombie.runToEnd()).isInstanceOf(OwnershipLostException.class);

    assertThat(world.rows("events")).isEqualTo(before);
    successor.finish();
    Oracle.assertExactlyOnce(world, job);
  }

  @Test
  void aReloadThatFailsTooIsTriedAgain() {
    SimulatedProcess process = world.launch(job).runTo("checkpoint commit", 1);
    AtomicInteger failures = new AtomicInteger();
    process.faults =
        step ->
            step.matches("checkpoint (commit|delete range)") && failures.incrementAndGet() <= 2
                ? Fault.REPLY_LOST
                : Fault.NONE;

    process.finish();

    Oracle.assertExactlyOnce(world, job);
  }

  @Test
  void aCheckpointThatKeepsFailingEndsTheJob() throws InterruptedException {
    SimulatedProcess process = world.launch(job).runTo("checkpoint commit", 1);
    process.faults = step -> step.equals("checkpoint commit") ? Fault.REPLY_LOST : Fault.NONE;

    assertThat(process.runToEnd()).isInstanceOf(UncertainWriteException.class);
    Oracle.assertRecovers(world, job);
  }

  @Test
  void stateThatNoOperatorClaimsIsRefused() {
    world.run(job);
    job.stateName = "terms";

    assertRefusedUntouched("\"words\", a running count", "no operator of that name");
  }

  @Test
  void stateOfAnotherShapeIsRefused() {
    world.run(job);
    job.aggregator = Aggregators.max(String::length);

    assertRefusedUntouched("\"words\", a running count", "a running max");
  }

  private void assertRefusedUntouched(String... message) {
    int commits = world.checkpoint.commits;
    int transactions = world.table("counts").transactions;
    job.recordsPerPartition++;

    assertThatThrownBy(() -> world.run(job)).hasMessageContainingAll(message);

    assertThat(world.checkpoint.commits).isEqualTo(commits);
    assertThat(world.table("counts").transactions).isEqualTo(transactions);
  }
}
