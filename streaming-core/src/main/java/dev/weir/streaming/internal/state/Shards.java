package dev.weir.streaming.internal.state;

import dev.weir.batch.internal.plan.BucketRange;
import dev.weir.batch.internal.plan.Cursor;
import dev.weir.batch.internal.plan.Dependency;
import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.plan.TaskContext;
import dev.weir.checkpoint.internal.log.Snapshot;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * One operator's shards, as they stand before a batch.
 *
 * <p>A shard's version is the attempt that last changed it. A worker's copy is used only if it has
 * the version that the job has accepted; any other, such as one from a dropped batch, is loaded
 * anew.
 */
public record Shards<R>(
    String name, StatefulOperator<?, R> operator, List<Long> versions, History history)
    implements Node<R> {

  /** Returns the versions of shards that no worker holds yet. */
  public static List<Long> unloadedVersions(int parallelism) {
    return Collections.nCopies(
        Math.min(parallelism, Snapshot.KEY_GROUPS), ThreadLocalRandom.current().nextLong());
  }

  @SuppressWarnings("unchecked") // the name is this operator's
  Shard<R> take(TaskContext task) {
    int index = task.partition();
    Shard<R> shard =
        task.residents().take("state/" + name, index, versions.get(index), Shard.class);
    return shard != null
        ? shard
        : Shard.load(
            name,
            operator,
            BucketRange.of(index, versions.size(), Snapshot.KEY_GROUPS),
            history,
            task.memory());
  }

  void keep(Shard<R> shard, long version, TaskContext task) {
    task.residents().keep("state/" + name, task.partition(), version, shard);
  }

  @Override
  public int partitionCount() {
    return versions.size();
  }

  @Override
  public List<Dependency> dependencies() {
    return List.of();
  }

  /** Reads the result of every key, and changes nothing. */
  @Override
  public Cursor open(int partition, TaskContext task, Consumer<? super R> out) {
    Shard<R> shard = take(task);
    return () -> {
      try {
        for (int group = shard.range().first(); group < shard.range().end(); group++) {
          shard.group(group).emitAll(out);
        }
        return false;
      } finally {
        keep(shard, versions.get(partition), task);
      }
    };
  }
}
