package dev.weir.streaming.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.checkpoint.internal.log.Commit;
import dev.weir.checkpoint.internal.store.OwnershipLostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Larger jobs under all the faults of {@link World} at once. A failure names its seed: run that one
 * with {@code -Dweir.seed=N}, or search further with {@code -Dweir.seeds=COUNT}.
 */
class RandomTroubleTest {
  private static final int TURNS = 60;

  private int killsDuringASnapshot;
  private int trimmedCheckpoints;
  private int zombiesStopped;

  @Test
  void outputIsExactlyOnce() {
    Long only = Long.getLong("weir.seed");
    if (only != null) {
      simulate(only);
      return;
    }
    LongStream.range(0, Long.getLong("weir.seeds", 100)).forEach(this::simulate);
    // A simulation that no longer gets to these would pass for nothing.
    assertThat(killsDuringASnapshot).isPositive();
    assertThat(trimmedCheckpoints).isPositive();
    assertThat(zombiesStopped).isPositive();
  }

  private void simulate(long seed) {
    try {
      World world = new World(seed);
      CountingJob job = randomJob(world.random);
      List<SimulatedProcess> alive = new ArrayList<>();
      for (int turn = 0; turn < TURNS; turn++) {
        takeTurn(world, job, alive);
      }
      alive.forEach(Oracle::assertEndIsExplained);
      Oracle.assertRecovers(world, job);
      trimmedCheckpoints += world.checkpoint.log().get(0).sequence() > 1 ? 1 : 0;
    } catch (AssertionError | RuntimeException | InterruptedException e) {
      throw new AssertionError("Failed with -Dweir.seed=" + seed, e);
    }
  }

  private static CountingJob randomJob(Random random) {
    CountingJob job = new CountingJob();
    job.partitions = 1 + random.nextInt(4);
    job.recordsPerBatch = 1 + random.nextInt(4);
    job.recordsPerPartition = job.recordsPerBatch * (10L + random.nextInt(20));
    job.words = 1 + random.nextInt(60);
    job.ballastKeys = random.nextInt(80);
    job.batchMillis = Duration.ofMinutes(1 + random.nextInt(8)).toMillis();
    job.rollMillis = job.batchMillis * random.nextInt(6);
    job.rollBytes = 1L + random.nextInt(400);
    // A small limit on size also makes the steps of a snapshot small.
    long retainBytes = random.nextInt(20_000);
    Duration retain = Duration.ofMinutes(random.nextInt(30));
    job.settings = builder -> builder.retain(retain).retainSize(retainBytes);
    return job;
  }

  private void takeTurn(World world, CountingJob job, List<SimulatedProcess> alive) {
    Random random = world.random;
    if (alive.isEmpty() || (alive.size() < 3 && random.nextInt(8) == 0)) {
      alive.add(launch(world, job));
    }
    // Mostly the newest, so that zombies sleep through much.
    SimulatedProcess process =
        alive.get(random.nextInt(4) == 0 ? random.nextInt(alive.size()) : alive.size() - 1);
    if (process.runSteps(1 + random.nextInt(random.nextBoolean() ? 10 : 150))) {
      if (random.nextInt(6) > 0) {
        return;
      }
      process.kill();
      List<Commit> log = world.checkpoint.log();
      killsDuringASnapshot += log.isEmpty() || log.get(log.size() - 1).snapshot().isWhole() ? 0 : 1;
    }
    alive.remove(process);
    Oracle.assertEndIsExplained(process);
    if (process.runToEnd() == null) {
      Oracle.assertExactlyOnce(world, job);
    }
    zombiesStopped += process.runToEnd() instanceof OwnershipLostException ? 1 : 0;
  }

  private static SimulatedProcess launch(World world, CountingJob job) {
    Random random = world.random;
    job.threads = 1 + random.nextInt(5);
    job.timing = oneOf(random, CommitTiming.values());
    job.publishBytes = 1L + random.nextInt(60);
    SimulatedProcess process = world.launch(job);
    int stepsPerFault = 20 << random.nextInt(5);
    process.faults =
        step ->
            // A folder's fault ends the job, which would leave little time for the others.
            random.nextInt(step.startsWith("folder") ? 10 * stepsPerFault : stepsPerFault) == 0
                ? oneOf(random, Fault.REQUEST_LOST, Fault.REPLY_LOST, Fault.DELAYED)
                : Fault.NONE;
    return process;
  }

  @SafeVarargs
  private static <T> T oneOf(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
