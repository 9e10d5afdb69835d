package dev.weir.streaming.simulation;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * All that outlasts a process: the clock, the checkpoint and the sinks. One seed drives it.
 *
 * <p>The real engine runs in it as a {@link SimulatedProcess}. Each call that a process makes to
 * the checkpoint, to a sink or to one of the job's functions is a <em>step</em>, which is atomic.
 *
 * <p>The fault model:
 *
 * <ul>
 *   <li>Before any step, a process may be killed, or paused for any length of time. Another may
 *       take over meanwhile, and the paused one wakes without knowing.
 *   <li>Any write to the checkpoint, call to a sink or call of a function may meet a {@link Fault}.
 *   <li>When the checkpoint changes owner, it loses any suffix of the writes since its last commit.
 *       It refuses the writes of former owners, but lets them read.
 *   <li>A table applies a transaction whole or not at all, and fences all but the newest writer.
 *   <li>A folder fences nobody. A kill cuts unsynced appends anywhere, may leave rubbish in their
 *       place, and may bring back files that were deleted since the folder was last synced.
 *   <li>Functions give another answer each time that they are called.
 * </ul>
 *
 * <p>Not modelled: damage to synced bytes, a listing that races with a rename, and tasks that
 * interleave with one another. The engine draws its ids and tags itself, so they differ between
 * runs of one seed; they decide nothing but the order in which litter is deleted.
 */
final class World {
  final Random random;
  final MemoryCheckpoint checkpoint;
  final MemoryDisk disk;
  long clockMillis = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli();
  private final Map<String, Table> tables = new HashMap<>();

  World(long seed) {
    // The first draws of neighbouring seeds would be alike.
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    checkpoint = new MemoryCheckpoint(random);
    disk = new MemoryDisk(random);
  }

  static boolean isFolder(String sink) {
    return sink.startsWith("/");
  }

  Table table(String name) {
    return tables.computeIfAbsent(name, Table::new);
  }

  /** Returns what a plain reader finds in a table or a folder. */
  List<String> rows(String sink) {
    return isFolder(sink)
        ? disk.rows(sink)
        : table(sink).rows.stream().map(Table.Row::text).toList();
  }

  /** Returns a process that has not yet taken a step. */
  SimulatedProcess launch(CountingJob job) {
    return new SimulatedProcess(this, job);
  }

  /** Runs the job to its end, and throws what it threw. */
  SimulatedProcess run(CountingJob job) {
    return launch(job).finish();
  }
}
