package dev.weir.streaming.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A small job meets trouble at each of its steps in turn. {@link World} has the fault model. */
class EveryStepTest {
  private interface Trouble {
    /** Gets a process that is paused before the step. */
    void strike(SimulatedProcess process, CountingJob job);
  }

  /** Small, yet it splits transactions, rolls files, takes a snapshot and trims. */
  private static CountingJob smallJob(CommitTiming timing) {
    CountingJob job = new CountingJob();
    job.timing = timing;
    job.partitions = 2;
    job.recordsPerPartition = 4;
    job.recordsPerBatch = 1;
    job.words = 3;
    job.publishBytes = 1;
    job.rollBytes = 20;
    job.batchMillis = Duration.ofMinutes(11).toMillis();
    job.settings = builder -> builder.retain(Duration.ZERO);
    return job;
  }

  private static void atEveryStep(CommitTiming timing, Trouble trouble) {
    for (int step = 0; ; step++) {
      World world = new World(1);
      CountingJob job = smallJob(timing);
      SimulatedProcess process = world.launch(job);
      if (!process.runSteps(step)) {
        process.finish();
        assertThat(step).as("steps").isGreaterThan(100);
        assertThat(world.checkpoint.log().get(0).sequence()).as("oldest commit").isGreaterThan(1);
        return;
      }
      world.random.setSeed(step * 0x9E3779B97F4A7C15L);
      try {
        job.threads = 1 + step % 3;
        trouble.strike(process, job);
        Oracle.assertEndIsExplained(process);
        Oracle.assertRecovers(world, job);
      } catch (AssertionError | RuntimeException | InterruptedException e) {
        throw new AssertionError("Failed with trouble at step " + step, e);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"AT_ONCE", "WHEN_AWAITED"})
  void survivesAKill(CommitTiming timing) {
    atEveryStep(timing, (process, job) -> process.kill());
  }

  @ParameterizedTest
  @EnumSource(names = {"REQUEST_LOST", "REPLY_LOST", "DELAYED"})
  void survivesAFailedCall(Fault fault) {
    atEveryStep(
        CommitTiming.WHEN_AWAITED,
        (process, job) -> {
          boolean hasCommitted = process.world.checkpoint.commits > 0;
          List<String> struck = new ArrayList<>();
          process.faults = step -> struck.add(step) && struck.size() == 1 ? fault : Fault.NONE;
          Throwable failure = process.runToEnd();
          // One failure ends a job only if it is a folder's, or comes before any commit.
          if (hasCommitted && !struck.get(0).startsWith("folder")) {
            assertThat(failure).as("after a failed %s", struck.get(0)).isNull();
            Oracle.assertExactlyOnce(process.world, job);
          }
        });
  }

  @Test
  void survivesAZombieThatWakesAfterItsSuccessorHasEnded() {
    atEveryStep(CommitTiming.AT_ONCE, (zombie, job) -> zombie.world.run(job));
  }

  @Test
  void survivesAZombieThatWakesWhileItsSuccessorRuns() {
    atEveryStep(
        CommitTiming.AT_ONCE,
        (zombie, job) -> {
          SimulatedProcess successor = zombie.world.launch(job);
          successor.runSteps(zombie.world.random.nextInt(80));
          Oracle.assertEndIsExplained(zombie);
          Oracle.assertEndIsExplained(successor);
        });
  }

  @Test
  void survivesASecondKillAtEveryStepOfTheRecovery() throws InterruptedException {
    for (String firstKill : List.of("checkpoint commit", "counts publish", "folder rename")) {
      boolean recovering = true;
      for (int step = 0; recovering; step++) {
        World world = new World(step);
        CountingJob job = smallJob(CommitTiming.AT_ONCE);
        world.launch(job).runTo(firstKill, 1).kill();
        SimulatedProcess second = world.launch(job);
        recovering = second.runSteps(step) && second.batches.isEmpty();
        second.kill();
        try {
          Oracle.assertEndIsExplained(second);
          Oracle.assertRecovers(world, job);
        } catch (AssertionError | RuntimeException e) {
          throw new AssertionError("Failed after " + firstKill + " at step " + step, e);
        }
      }
    }
  }
}
