package dev.weir.streaming.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.Pair;
import dev.weir.checkpoint.internal.store.OwnershipLostException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Judges what a {@link CountingJob} with its four usual sinks has left in a world. */
final class Oracle {
  private Oracle() {}

  static void assertExactlyOnce(World world, CountingJob job) {
    assertEachRecordOnce(world.rows("events"), job);
    assertRunningCounts(world);
    for (String table : List.of("events", "counts")) {
      assertThat(world.rows("/" + table)).as("/" + table).isEqualTo(world.rows(table));
      assertThat(world.disk.rowsAsTheyAppeared("/" + table))
          .as("what a reader saw appear in /" + table)
          .isEqualTo(world.rows(table));
    }
  }

  static void assertEachRecordOnce(List<String> events, CountingJob job) {
    Map<String, List<Long>> found = new TreeMap<>();
    for (String event : events) {
      String[] fields = event.split("[: ]", -1);
      found.computeIfAbsent(fields[0], unused -> new ArrayList<>()).add(Long.valueOf(fields[1]));
    }
    Map<String, List<Long>> expected = new TreeMap<>();
    for (int partition = 0; partition < job.partitions; partition++) {
      expected.put("" + partition, LongStream.range(0, job.recordsPerPartition).boxed().toList());
    }
    assertThat(found).as("records by partition").isEqualTo(expected);
  }

  /** Each commit holds the new total of just the words that its own events have. */
  private static void assertRunningCounts(World world) {
    Map<String, Long> totals = new HashMap<>();
    Map<String, Long> expected = new TreeMap<>();
    for (Table.Row event : world.table("events").rows) {
      String word = CountingJob.wordOf(event.text());
      expected.put(event.sequence() + " " + word, totals.merge(word, 1L, Long::sum));
    }
    assertThat(
            world.table("counts").rows.stream()
                .map(row -> row.sequence() + " " + row.text())
                .sorted()
                .toList())
        .as("counts by commit")
        .isEqualTo(
            expected.entrySet().stream()
                .map(count -> count.getKey() + "=" + count.getValue())
                .sorted()
                .toList());
  }

  /** A process may end only by what was done to it; a refusal means that the protocol is wrong. */
  static void assertEndIsExplained(SimulatedProcess process) {
    Throwable failure = process.runToEnd();
    if (failure != null
        && !process.wasKilled()
        && !(failure instanceof OwnershipLostException)
        && !String.valueOf(failure.getMessage()).contains(SimulatedProcess.INJECTED)) {
      throw new AssertionError("The job failed by itself", failure);
    }
  }

  /** Runs the job to its end in peace, and checks the output, the state and the litter. */
  static void assertRecovers(World world, CountingJob job) throws InterruptedException {
    SimulatedProcess last = world.run(job);
    assertExactlyOnce(world, job);
    Map<String, Long> totals = new TreeMap<>();
    for (String event : world.rows("events")) {
      job.keysOf(event, key -> totals.merge(key, 1L, Long::sum));
    }
    assertThat(last.counts.takeOrdered(Integer.MAX_VALUE, Comparator.comparing(Pair::key)))
        .as("state")
        .isEqualTo(
            totals.entrySet().stream().map(at -> Pair.of(at.getKey(), at.getValue())).toList());
    assertThat(world.disk.paths("/events", ".held")).isEmpty();
    assertThat(world.disk.paths("/counts", ".held")).isEmpty();
  }
}
