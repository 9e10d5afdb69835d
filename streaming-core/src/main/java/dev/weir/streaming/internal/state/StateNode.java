package dev.weir.streaming.internal.state;

import dev.weir.batch.internal.memory.Page;
import dev.weir.batch.internal.plan.Cursor;
import dev.weir.batch.internal.plan.Dependency;
import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.plan.TaskContext;
import dev.weir.batch.io.ByteInput;
import dev.weir.checkpoint.internal.log.Blob;
import dev.weir.checkpoint.internal.log.BlobWriter;
import dev.weir.checkpoint.internal.log.Names;
import dev.weir.checkpoint.internal.log.Snapshot;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/**
 * One batch of a stateful operator. Each task takes its shard from one version to the next, writes
 * the difference to the store, and reports a {@link Change}.
 *
 * @param emits false if nothing reads the output, which then is not made
 */
public record StateNode<R>(
    Shards<R> shards,
    Dependency.Wide input,
    long sequence,
    int writer,
    long batchTimeMillis,
    Snapshot snapshot,
    boolean emits)
    implements Node<R> {

  /** What one attempt made of one shard. */
  public record Change(String operator, int shard, long version, long memoryBytes, List<Blob> blobs)
      implements Serializable {}

  @Override
  public int partitionCount() {
    return shards.partitionCount();
  }

  @Override
  public List<Dependency> dependencies() {
    return List.of(input);
  }

  @Override
  public Cursor open(int partition, TaskContext task, Consumer<? super R> out) {
    return new Update<>(this, task, out);
  }

  private static final class Update<R> implements Cursor {
    private final StateNode<R> node;
    private final TaskContext task;
    private final Consumer<? super R> out;
    private final Shard<R> shard;
    private final StateBlobs rows;
    private int nextGroup;
    private boolean kept;

    Update(StateNode<R> node, TaskContext task, Consumer<? super R> out) {
      this.node = node;
      this.task = task;
      this.out = out;
      this.shard = node.shards.take(task);
      this.rows =
          new StateBlobs(
              new BlobWriter(
                  node.shards.history().store(),
                  Names.STATE,
                  node.sequence,
                  task.attempt(),
                  node.writer));
      this.nextGroup = shard.range().first();
    }

    @Override
    public boolean advance() {
      if (nextGroup == shard.range().end()) {
        finish();
        return false;
      }
      int index = nextGroup++;
      KeyGroup<R> group = shard.group(index);
      for (Page page : task.readShuffle(node.input, index)) {
        group.update(new ByteInput(page.bytes()));
      }
      if (node.emits) {
        group.emitChanges(node.batchTimeMillis, out);
      }
      rows.startGroup(index);
      group.save(node.snapshot.hasImageOf(index), rows);
      return true;
    }

    private void finish() {
      List<Blob> blobs = rows.finish();
      long version =
          blobs.isEmpty() ? node.shards.versions().get(task.partition()) : task.attempt();
      task.report(
          new Change(node.shards.name(), task.partition(), version, shard.account(), blobs));
      node.shards.keep(shard, version, task);
      kept = true;
    }

    @Override
    public void close() {
      if (!kept) {
        shard.close();
      }
    }
  }
}
