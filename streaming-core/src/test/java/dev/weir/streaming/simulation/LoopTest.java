package dev.weir.streaming.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Pair;
import dev.weir.batch.internal.support.Daemons;
import dev.weir.streaming.BatchInfo;
import dev.weir.streaming.RunningAggregate;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The loop's use of time, its stops, and queries beside it. */
class LoopTest {
  private static final Comparator<Pair<String, Long>> BY_WORD = Comparator.comparing(Pair::key);

  private final World world = new World(1);
  private final CountingJob job = new CountingJob();

  @Test
  void anIdleJobTouchesNeitherCheckpointNorSinks() {
    job.idleAfter(4);
    job.rollMillis = 10_000;
    SimulatedProcess process = world.launch(job);
    process.runFor(Duration.ofMinutes(15));
    long end = world.clockMillis + Duration.ofMinutes(40).toMillis();

    process.runUntil(step -> !step.matches("wait|batch computed") || world.clockMillis >= end);

    assertThat(world.clockMillis).isGreaterThanOrEqualTo(end);
    process.stop();
  }

  /** The clock set back. */
  @Test
  void batchTimeIsFlooredAndNeverFallsNotEvenAcrossARestart() {
    Instant start = Instant.ofEpochMilli(world.clockMillis);
    world.clockMillis += 42;
    SimulatedProcess first = world.launch(job).runTo("function map", 1);
    world.clockMillis -= Duration.ofDays(1).toMillis();
    first.runTo("function map", 3).kill();

    SimulatedProcess second = world.run(job);

    assertThat(Stream.concat(first.batches.stream(), second.batches.stream()))
        .extracting(batch -> batch.batch() + " " + Duration.between(start, batch.time()))
        .containsExactly("1 PT0S", "2 PT1S", "3 PT1S", "4 PT1S");
    Oracle.assertExactlyOnce(world, job);
  }

  @Test
  void aClockSetBackDuringABatchDoesNotStallTheJob() {
    AtomicLong arrived = new AtomicLong(2);
    job.arrived = arrived::get;
    job.batchMillis = 0;
    SimulatedProcess process = world.launch(job).runTo("function map", 0);
    world.clockMillis -= Duration.ofMinutes(30).toMillis();
    process.runTo("wait", 1);
    arrived.set(4);

    process.runFor(Duration.ofMillis(300));

    assertThat(process.batches).hasSize(2);
    process.stop();
  }

  @Test
  void aStopPublishesAllThatWasReadAndTheNextRunGoesOn() throws InterruptedException {
    world.launch(job).runTo("function map", 1).stop();

    assertThat(world.rows("/events")).hasSize(8).isEqualTo(world.rows("events"));
    Oracle.assertRecovers(world, job);
  }

  @Test
  void aStopHasADeadlineWhenASinkIsDown() throws InterruptedException {
    SimulatedProcess process = world.launch(job).runTo("counts publish", 1);
    process.faults = step -> step.startsWith("counts") ? Fault.REQUEST_LOST : Fault.NONE;
    process.missesStopDeadline = true;

    process.context.requestStop();

    assertThat(process.runToEnd()).hasMessageContaining("within 20 seconds of being stopped");
    Oracle.assertRecovers(world, job);
  }

  /** Repeated, since the failure races with the caller's waking up. */
  @Test
  void startDoesNotThrowTheFailureOfABatchHoweverSoonThatComes() {
    for (int run = 0; run < 200; run++) {
      SimulatedProcess process = new World(run).launch(job);
      process.faults = step -> step.equals("function map") ? Fault.REQUEST_LOST : Fault.NONE;

      assertThat(process.runToEnd()).hasMessageContaining(SimulatedProcess.INJECTED);
      assertThat(process.startReturned).isTrue();
    }
  }

  @Test
  void aListenerThatThrowsDoesNotStopTheJob() {
    SimulatedProcess process = world.launch(job);
    process.context.addStreamingListener(
        batch -> {
          throw new IllegalStateException("a listener's own trouble");
        });

    assertThat(process.finish().batches).extracting(BatchInfo::records).containsOnly(4L).hasSize(4);
  }

  @Test
  void takeOrderedGivesTheFirstResultsOfAllRuns() throws InterruptedException {
    job.words = 12;
    world.run(job);
    job.threads = 5;
    job.recordsPerPartition++;
    RunningAggregate<String, Long> counts = world.run(job).counts;
    List<Pair<String, Long>> all = counts.takeOrdered(Integer.MAX_VALUE, BY_WORD);

    assertThat(all.stream().mapToLong(Pair::value).sum()).isEqualTo(18);
    assertThat(all).isSortedAccordingTo(BY_WORD);
    assertThat(counts.takeOrdered(3, BY_WORD)).isEqualTo(all.subList(0, 3));
    assertThat(counts.takeOrdered(0, BY_WORD)).isEmpty();
  }

  @Test
  void takeOrderedWhileTheJobRunsGivesOnlyWhatIsCommitted() throws InterruptedException {
    job.idleAfter(2);
    job.words = 1;
    job.timing = CommitTiming.WHEN_AWAITED;
    SimulatedProcess process = world.launch(job).runTo("wait", 0);
    assertThat(world.rows("counts")).isEmpty();

    assertThat(process.counts.takeOrdered(9, BY_WORD)).containsExactly(Pair.of("w0", 4L));

    assertThat(world.rows("counts")).containsExactly("w0=4");
    process.stop();
  }

  @Test
  void takeOrderedWaitsOutAReload() throws Exception {
    job.recordsPerPartition = 2;
    job.words = 1;
    SimulatedProcess process = world.launch(job).runTo("checkpoint commit", 1);
    process.faults = step -> Fault.REQUEST_LOST;
    process.runTo("wait", 1);
    process.faults = step -> Fault.NONE;

    FutureTask<List<Pair<String, Long>>> query =
        new FutureTask<>(() -> process.counts.takeOrdered(9, BY_WORD));
    Thread asking = Daemons.start("query", query);
    while (asking.isAlive() && asking.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }
    process.finish();

    assertThat(query.get()).containsExactly(Pair.of("w0", 4L));
  }

  @Test
  void takeOrderedIsRefusedBeforeTheStartAndAfterTheStop() {
    SimulatedProcess process = world.launch(job);
    assertThatThrownBy(() -> process.counts.takeOrdered(1, BY_WORD))
        .hasMessageContaining("Call start() first");

    process.finish().context.stop();
    assertThatThrownBy(() -> process.counts.takeOrdered(1, BY_WORD))
        .hasMessageContaining("has been stopped");
  }
}
