package dev.weir.streaming.internal.read;

import dev.weir.batch.internal.plan.Cursor;
import dev.weir.batch.internal.plan.Dependency;
import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.plan.TaskContext;
import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.Split;
import dev.weir.streaming.internal.setup.BadRecords;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/** One batch of a source: a task for each split, which reports a {@link Reading}. */
public record SourceNode<T>(int source, List<Split<T>> splits, ReadRules rules) implements Node<T> {

  /** What one task read. */
  public record Reading(int source, List<InputRange> ranges) implements Serializable {}

  /**
   * How the tasks of one batch read.
   *
   * @param batchBytesMax shared among the splits
   * @param encoding the name of the job's encoding, for messages
   */
  public record ReadRules(long batchBytesMax, String encoding, BadRecords badRecords)
      implements Serializable {}

  @Override
  public int partitionCount() {
    return splits.size();
  }

  @Override
  public List<Dependency> dependencies() {
    return List.of();
  }

  @Override
  public Cursor open(int partition, TaskContext task, Consumer<? super T> out) {
    return new SplitCursor<>(this, splits.get(partition), task, out);
  }

  @Override
  public List<String> preferredHosts(int partition) {
    return splits.get(partition).preferredHosts();
  }
}
