package dev.weir.streaming.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.io.ByteInput;
import dev.weir.checkpoint.internal.log.Names;
import dev.weir.streaming.Sinks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What happens before what, between computing, committing and publishing. */
class OrderRulesTest {
  private final World world = new World(1);
  private final CountingJob job = new CountingJob();

  /** One of two sinks fails. */
  @Test
  void aSinkThatIsDownHoldsBackTheNextCommitAndThenGetsItsBatchOnce() {
    SimulatedProcess process = world.launch(job).runTo("counts publish", 1);
    int commits = world.checkpoint.commits;

    process.faults = step -> step.startsWith("counts") ? Fault.REQUEST_LOST : Fault.NONE;
    process.runFor(Duration.ofMinutes(10));
    assertThat(world.checkpoint.commits).isEqualTo(commits);
    assertThat(world.rows("events")).hasSize(8);

    process.faults = step -> Fault.NONE;
    process.finish();
    Oracle.assertExactlyOnce(world, job);
  }

  /** One of two sinks fails, and is one that cannot be waited for. */
  @Test
  void aFolderThatFailsStopsTheJobSayingSo() throws InterruptedException {
    SimulatedProcess process = world.launch(job).runTo("folder rename", 1);
    process.faults = step -> step.startsWith("folder") ? Fault.REQUEST_LOST : Fault.NONE;

    assertThat(process.runToEnd())
        .hasMessage("Cannot write to /events: injected fault. Mend that and run again.");
    Oracle.assertRecovers(world, job);
  }

  @Test
  void computesOneBatchAheadOfTheCommitAndNoFurther() {
    job.timing = CommitTiming.WHEN_AWAITED;
    SimulatedProcess process = world.launch(job);
    AtomicInteger mapped = new AtomicInteger();
    process.faults =
        step -> {
          mapped.addAndGet(step.equals("function map") ? 1 : 0);
          return Fault.NONE;
        };

    process.runTo("checkpoint commit", 1);

    assertThat(world.rows("events")).as("published").hasSize(4);
    assertThat(mapped).as("published, committing and computed").hasValue(3 * 4);
  }

  @Test
  void aStreamWithSeveralConsumersIsComputedOnce() {
    SimulatedProcess process = world.launch(job);
    List<String> steps = new ArrayList<>();
    process.faults =
        step -> {
          steps.add(step);
          return Fault.NONE;
        };

    process.finish();

    assertThat(steps).filteredOn("function map"::equals).hasSize(16);
    Oracle.assertExactlyOnce(world, job);
  }

  @Test
  void aRetriedTaskReloadsItsShardOnlyOnceThePreviousCommitIsDurable() {
    job.timing = CommitTiming.WHEN_AWAITED;
    job.words = 1;
    SimulatedProcess process = world.launch(job).runTo("function format", 1);
    AtomicBoolean failed = new AtomicBoolean();
    process.faults = step -> failed.getAndSet(true) ? Fault.NONE : Fault.REQUEST_LOST;

    process.finish();

    assertThat(world.rows("counts")).containsExactly("w0=4", "w0=8", "w0=12", "w0=16");
  }

  @Test
  void theShardOfAnAttemptThatFailsAfterFinishingItIsNotUsed() {
    job.eventSinks = List.of();
    job.words = 1;
    SimulatedProcess process = world.launch(job).runTo("checkpoint put output", 1);
    process.faults =
        step -> {
          process.faults = later -> Fault.NONE;
          // Unlike an uncertain write, this is tried again without a reload of the checkpoint.
          throw new IllegalStateException(SimulatedProcess.INJECTED);
        };

    process.finish();

    assertThat(world.rows("counts")).containsExactly("w0=4", "w0=8", "w0=12", "w0=16");
  }

  @Test
  void aFunctionThatKeepsFailingEndsTheJobWithTheEarlierBatchesPublished() {
    SimulatedProcess process = world.launch(job).runTo("function map", 2);
    process.faults = step -> step.equals("function map") ? Fault.REQUEST_LOST : Fault.NONE;

    assertThat(process.runToEnd()).hasMessageContaining(SimulatedProcess.INJECTED);
    assertThat(world.rows("/events")).hasSize(8).isEqualTo(world.rows("events"));
  }

  @Test
  void aDisplayShowsWhatWasCommittedButNotShownBeforeAKill() {
    List<String> shown = new ArrayList<>();
    job.words = 1;
    launchWithDisplay(shown).runTo("counts publish", 1).kill();
    assertThat(shown).containsExactly("(w0,4)");

    launchWithDisplay(shown).finish();

    assertThat(shown).containsExactly("(w0,4)", "(w0,8)", "(w0,12)", "(w0,16)");
  }

  @Test
  void aDisplayShowsABatchAgainIfNoCommitSaysThatItWasShown() {
    List<String> shown = new ArrayList<>();
    job.words = 1;
    launchWithDisplay(shown).runTo("function map", 1).kill();
    // Else the checkpoint might forget a deletion that came too early.
    world.checkpoint.restore(world.checkpoint.copy());

    launchWithDisplay(shown).finish();

    assertThat(shown).containsExactly("(w0,4)", "(w0,4)", "(w0,8)", "(w0,12)", "(w0,16)");
  }

  private SimulatedProcess launchWithDisplay(List<String> shown) {
    SimulatedProcess process = world.launch(job);
    Consumer<ByteInput> show =
        row -> shown.add(new String(row.array(), row.position(), row.remaining(), UTF_8));
    process.counts.writeTo(
        Sinks.display("screen", (count, out) -> out.print(count), rows -> rows.forEach(show)));
    return process;
  }

  @Test
  void stagedOutputIsDroppedOnceItIsPublished() {
    world.run(job);

    assertThat(world.checkpoint.names(Names.OUTPUT)).isEmpty();
  }
}
