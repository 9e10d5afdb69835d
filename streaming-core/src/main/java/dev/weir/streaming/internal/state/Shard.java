package dev.weir.streaming.internal.state;

import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.batch.internal.plan.BucketRange;
import dev.weir.checkpoint.internal.log.Blob;
import dev.weir.checkpoint.internal.log.Commit;
import dev.weir.checkpoint.internal.log.Snapshot;
import java.util.ArrayList;
import java.util.List;

/** One task's key groups of one operator, in memory. */
final class Shard<R> implements AutoCloseable {
  private final BucketRange range;
  private final List<KeyGroup<R>> groups = new ArrayList<>();
  private final MemoryBudget memory;
  private long reservedBytes;

  private Shard(StatefulOperator<?, R> operator, BucketRange range, MemoryBudget memory) {
    this.range = range;
    this.memory = memory;
    for (int group = range.first(); group < range.end(); group++) {
      groups.add(operator.newGroup());
    }
  }

  /** Reads each group's newest image and the changes after it, whichever shards wrote them. */
  static <R> Shard<R> load(
      String name,
      StatefulOperator<?, R> operator,
      BucketRange range,
      History history,
      MemoryBudget memory) {
    Shard<R> shard = new Shard<>(operator, range, memory);
    List<Commit> chain = history.awaitChain();
    long[] imageAt = newestImages(chain);
    for (Commit commit : chain) {
      for (Commit.State state : commit.states()) {
        for (Blob blob : state.name().equals(name) ? state.blobs() : List.<Blob>of()) {
          StateBlobs.read(
              blob.read(history.store()),
              (rows, group) -> {
                if (range.contains(group) && commit.sequence() >= imageAt[group]) {
                  shard.group(group).load(rows);
                }
              });
        }
      }
    }
    shard.account();
    return shard;
  }

  private static long[] newestImages(List<Commit> chain) {
    long[] imageAt = new long[Snapshot.KEY_GROUPS];
    for (Commit commit : chain) {
      for (int group = 0; commit.snapshot().hasImages() && group < imageAt.length; group++) {
        if (commit.snapshot().hasImageOf(group)) {
          imageAt[group] = commit.sequence();
        }
      }
    }
    return imageAt;
  }

  BucketRange range() {
    return range;
  }

  KeyGroup<R> group(int group) {
    return groups.get(group - range.first());
  }

  /** Counts the shard against the budget at its present size, and returns that size. */
  long account() {
    long bytes = 0;
    for (KeyGroup<R> group : groups) {
      bytes += group.memoryBytes();
    }
    memory.reserve(bytes - reservedBytes);
    reservedBytes = bytes;
    return bytes;
  }

  @Override
  public void close() {
    memory.release(reservedBytes);
  }
}
