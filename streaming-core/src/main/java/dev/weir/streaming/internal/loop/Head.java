package dev.weir.streaming.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.WeirException;
import dev.weir.checkpoint.internal.log.Blob;
import dev.weir.checkpoint.internal.log.Commit;
import dev.weir.checkpoint.internal.log.CommitLog;
import dev.weir.checkpoint.internal.log.Snapshot;
import dev.weir.streaming.internal.graph.JobGraph;
import dev.weir.streaming.internal.graph.StateStream;
import dev.weir.streaming.internal.publish.Draft;
import dev.weir.streaming.internal.setup.Settings;
import dev.weir.streaming.internal.state.Shards;
import dev.weir.streaming.internal.state.StateNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Where the job stands after the newest draft, which may not be durable yet. It changes only when a
 * draft is made, so a batch that fails leaves no trace here. Only the loop's turn uses it.
 */
final class Head {
  private static final long SNAPSHOT_BYTES_MIN = 1 << 20;
  private static final long SNAPSHOT_STEP_BYTES_MIN = 8 << 20;
  private static final long SNAPSHOT_MILLIS_MIN = TimeUnit.MINUTES.toMillis(10);
  private static final int BYTES_PER_POSITION = 64;

  private final CommitLog log;
  private final Settings settings;
  private final Map<String, String> positions;
  private final Map<String, Commit.State> states = new LinkedHashMap<>();
  private final Map<String, List<Long>> versions = new HashMap<>();
  private long sequence;
  private long batch;
  private long batchTimeMillis = Long.MIN_VALUE;
  private @Nullable Snapshot snapshot;
  private long snapshotTimeMillis;
  private long snapshotWholeAt;
  private long lastChangeBytes;

  /** Stands where the log ends, and refuses a job that does not fit the state there. */
  Head(CommitLog log, JobGraph graph, Settings settings, int parallelism) {
    this.log = log;
    this.settings = settings;
    for (StateStream<?, ?> state : graph.states()) {
      String name = graph.nameOf(state);
      states.put(name, new Commit.State(name, state.operator().shape(), 0, List.of()));
      versions.put(name, Shards.unloadedVersions(parallelism));
    }
    Commit last = log.last();
    positions = last == null ? new HashMap<>() : log.positions(last);
    if (last != null) {
      last.states().forEach(this::claim);
      sequence = last.sequence();
      batch = last.batch();
      batchTimeMillis = last.batchTimeMillis();
      snapshot = last.snapshot();
      snapshotTimeMillis = log.read(last.snapshot().base()).writtenAtMillis();
    }
  }

  private void claim(Commit.State saved) {
    Commit.State declared = states.get(saved.name());
    if (declared == null || !declared.shape().equals(saved.shape())) {
      throw new WeirException(
          "The checkpoint %s holds the state \"%s\", a %s, but this job has %s. Run the job that made it, or use another --checkpoint folder."
              .formatted(
                  log.store().location(),
                  saved.name(),
                  saved.shape(),
                  declared == null
                      ? "no operator of that name"
                      : "a " + declared.shape() + " of that name"));
    }
    states.put(
        saved.name(),
        new Commit.State(saved.name(), saved.shape(), saved.memoryBytes(), List.of()));
  }

  Map<String, String> positions() {
    return positions;
  }

  List<Long> versions(String operator) {
    return requireNonNull(versions.get(operator));
  }

  /** Returns what the next batch will be, if it turns out to hold anything. */
  NextBatch next(long nowMillis) {
    long time =
        Math.max(batchTimeMillis, nowMillis - Math.floorMod(nowMillis, settings.intervalMillis()));
    Snapshot current = requireNonNull(snapshot);
    boolean images = !current.isWhole() || isSnapshotDue(nowMillis);
    return new NextBatch(
        sequence + 1,
        time,
        images ? current.advanced(sequence + 1, groupsPerStep()) : current.paused());
  }

  /**
   * A snapshot is due once the changes since the last one outweigh it, or retention waits for it.
   */
  private boolean isSnapshotDue(long nowMillis) {
    Commit durable = log.last();
    if (durable == null || durable.sequence() < snapshotWholeAt) {
      return false;
    }
    long changeBytes = durable.totalBytes() - durable.totalBytesAtSnapshot();
    // Rows take about a third of the room that they take in a table.
    long snapshotBytes = stateMemoryBytes() / 3 + (long) BYTES_PER_POSITION * positions.size();
    boolean old =
        nowMillis - snapshotTimeMillis > Math.max(settings.retainMillis(), SNAPSHOT_MILLIS_MIN);
    return changeBytes
            > Math.max(snapshotBytes, Math.min(SNAPSHOT_BYTES_MIN, settings.diskStepBytes()))
        || (old && batchTimeMillis > snapshotTimeMillis);
  }

  /** Spreads a large snapshot over batches, yet finishes it faster than changes pile up. */
  private int groupsPerStep() {
    long stepBytes =
        Math.max(Math.min(SNAPSHOT_STEP_BYTES_MIN, settings.diskStepBytes()), 6 * lastChangeBytes);
    return (int)
        Math.min(
            Snapshot.KEY_GROUPS,
            1 + Snapshot.KEY_GROUPS * stepBytes / Math.max(1, stateMemoryBytes()));
  }

  private long stateMemoryBytes() {
    return states.values().stream().mapToLong(Commit.State::memoryBytes).sum();
  }

  /** Accepts a computed batch. */
  Draft advance(
      NextBatch next,
      List<Commit.Range> ranges,
      List<StateNode.Change> changes,
      Map<String, List<Blob>> staged) {
    if (!ranges.isEmpty() || !staged.isEmpty()) {
      batch++;
      batchTimeMillis = next.timeMillis();
    }
    List<Commit.State> changed = new ArrayList<>();
    for (Commit.State state : List.copyOf(states.values())) {
      changed.add(
          accept(
              state,
              changes.stream().filter(change -> change.operator().equals(state.name())).toList()));
    }
    if (!next.snapshot().hasImages()) {
      lastChangeBytes =
          changed.stream().flatMap(state -> state.blobs().stream()).mapToLong(Blob::bytes).sum();
    } else if (next.snapshot().isWhole()) {
      snapshotWholeAt = next.sequence();
      snapshotTimeMillis = next.timeMillis();
    }
    return draft(next.snapshot(), ranges, changed, staged, false);
  }

  private Commit.State accept(Commit.State before, List<StateNode.Change> shards) {
    if (shards.size() != versions(before.name()).size()) {
      throw new IllegalStateException(shards.size() + " shards of " + before.name() + " reported");
    }
    versions.put(before.name(), shards.stream().map(StateNode.Change::version).toList());
    long memoryBytes = shards.stream().mapToLong(StateNode.Change::memoryBytes).sum();
    states.put(
        before.name(), new Commit.State(before.name(), before.shape(), memoryBytes, List.of()));
    return new Commit.State(
        before.name(),
        before.shape(),
        memoryBytes,
        shards.stream().flatMap(shard -> shard.blobs().stream()).toList());
  }

  /**
   * Makes a draft that holds no batch: it fixes start positions, or records where the sinks stand.
   */
  Draft withoutBatch(List<Commit.Range> startRanges, boolean closing, long nowMillis) {
    if (snapshot == null) {
      snapshotTimeMillis = nowMillis;
    }
    Snapshot next = snapshot == null ? Snapshot.first(sequence + 1) : snapshot.paused();
    return draft(next, startRanges, List.copyOf(states.values()), Map.of(), closing);
  }

  private Draft draft(
      Snapshot next,
      List<Commit.Range> ranges,
      List<Commit.State> changed,
      Map<String, List<Blob>> staged,
      boolean closing) {
    sequence++;
    snapshot = next;
    Map<String, String> before = next.start() == sequence ? new TreeMap<>(positions) : Map.of();
    ranges.forEach(range -> positions.put(range.partition(), range.to()));
    return new Draft(
        sequence, batch, batchTimeMillis, before, ranges, next, changed, staged, closing);
  }
}
