package dev.weir.batch.internal.shuffle;

import dev.weir.batch.internal.codec.Values;
import dev.weir.batch.internal.memory.Page;
import dev.weir.batch.internal.plan.Cursor;
import dev.weir.batch.internal.plan.Dependency;
import dev.weir.batch.internal.plan.Drain;
import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.plan.Stage;
import dev.weir.batch.internal.plan.TaskContext;
import dev.weir.batch.io.ByteInput;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/**
 * A parent's partitions, computed once in a stage of their own however many children read them.
 * Each child decodes its own copy, so none sees what another does to a record.
 */
public final class SharedNode<T> implements Node<T> {
  private final Dependency.Wide shuffle;

  public SharedNode(Node<T> parent) {
    int partitions = parent.partitionCount();
    Drain.Factory<T> writer =
        task -> new Writer<>(task.partition(), new BucketWriter(task, partitions));
    this.shuffle = new Dependency.Wide(new Stage(parent, writer), partitions);
  }

  @Override
  public int partitionCount() {
    return shuffle.buckets();
  }

  @Override
  public List<Dependency> dependencies() {
    return List.of(shuffle);
  }

  @Override
  @SuppressWarnings("unchecked") // the pages hold the parent's records
  public Cursor open(int partition, TaskContext task, Consumer<? super T> out) {
    Iterator<Page> pages = task.readShuffle(shuffle, partition).iterator();
    return () -> {
      if (!pages.hasNext()) {
        return false;
      }
      for (ByteInput rows = new ByteInput(pages.next().bytes()); rows.remaining() > 0; ) {
        out.accept((T) Values.read(rows));
      }
      return true;
    };
  }

  private record Writer<T>(int bucket, BucketWriter pages) implements Drain<T> {
    @Override
    public Consumer<T> input() {
      return record -> Values.write(record, pages.nextRow(bucket));
    }

    @Override
    public void finish() {
      pages.finish();
    }

    @Override
    public void close() {
      pages.close();
    }
  }
}
