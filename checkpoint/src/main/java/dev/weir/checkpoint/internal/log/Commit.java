package dev.weir.checkpoint.internal.log;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the log. It holds what changed, so the positions and state after it are found by
 * reading from its {@linkplain Snapshot#base base} up to it.
 *
 * @param sequence its place in the log, from 1; never reused
 * @param tag random, so that a sink can tell it from the same sequence in a copy of the checkpoint
 * @param batch the number of the latest batch; a commit that only records sinks repeats it
 * @param batchTimeMillis the time of that batch
 * @param writtenAtMillis the clock when it was made, for retention
 * @param positions where every partition stood before it, if it starts a snapshot; else empty
 * @param ranges the input that it consumed
 * @param totalBytes the size of all commits so far with their state and logged input
 * @param totalBytesAtSnapshot {@code totalBytes} when a snapshot last became whole
 */
public record Commit(
    String jobId,
    long sequence,
    long tag,
    long batch,
    long batchTimeMillis,
    long writtenAtMillis,
    Map<String, String> positions,
    List<Range> ranges,
    Snapshot snapshot,
    List<State> states,
    List<Output> outputs,
    long totalBytes,
    long totalBytesAtSnapshot) {

  /** Returns this commit with its totals counted on from those of the one before it. */
  public Commit withTotalsAfter(@Nullable Commit previous) {
    long total = bytes() + (previous == null ? 0 : previous.totalBytes);
    boolean completesSnapshot = snapshot.hasImages() && snapshot.isWhole();
    long atSnapshot = completesSnapshot || previous == null ? total : previous.totalBytesAtSnapshot;
    return new Commit(
        jobId,
        sequence,
        tag,
        batch,
        batchTimeMillis,
        writtenAtMillis,
        positions,
        ranges,
        snapshot,
        states,
        outputs,
        total,
        atSnapshot);
  }

  /** Returns about how much this commit takes in the store, with its state and its logged input. */
  long bytes() {
    long bytes = CommitCodec.encode(this).length;
    for (State state : states) {
      bytes += state.blobs.stream().mapToLong(Blob::bytes).sum();
    }
    for (Range range : ranges) {
      bytes += range.partition.startsWith(Names.INPUT) ? range.bytes : 0;
    }
    return bytes;
  }

  /** What was read from one source partition. Only its source knows what positions mean. */
  public record Range(String partition, String from, String to, long records, long bytes) {}

  /**
   * The changes to one stateful operator.
   *
   * @param shape what kind of state it is
   * @param memoryBytes how much memory all of the state took
   */
  public record State(String name, String shape, long memoryBytes, List<Blob> blobs) {}

  /**
   * Where one writer of one sink stands.
   *
   * @param exactlyOnce false for a sink that only shows output, and keeps no marker
   * @param published the marker that the sink had before this commit
   * @param owed whether this commit has something to publish there
   * @param blobs the staged records to publish
   * @param held the sink's note on output that it has staged itself; empty if there is none
   */
  public record Output(
      String sink,
      int slot,
      boolean exactlyOnce,
      Mark published,
      boolean owed,
      List<Blob> blobs,
      String held) {
    /** Returns whether committed output may not yet be visible in the sink. */
    public boolean isOutstanding() {
      return owed || !held.isEmpty();
    }

    public long records() {
      return blobs.stream().mapToLong(Blob::records).sum();
    }
  }

  /** Says that the first {@code records} of a commit's output, and all earlier output, are out. */
  public record Mark(long sequence, long tag, long records) {}
}
