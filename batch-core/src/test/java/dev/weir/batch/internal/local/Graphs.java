package dev.weir.batch.internal.local;

import dev.weir.batch.Aggregator;
import dev.weir.batch.Pair;
import dev.weir.batch.function.Function;
import dev.weir.batch.internal.aggregate.Fold;
import dev.weir.batch.internal.aggregate.KeyedAccumulators;
import dev.weir.batch.internal.memory.Page;
import dev.weir.batch.internal.plan.BucketRange;
import dev.weir.batch.internal.plan.Cursor;
import dev.weir.batch.internal.plan.Dependency;
import dev.weir.batch.internal.plan.Drain;
import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.plan.Runner;
import dev.weir.batch.internal.plan.Stage;
import dev.weir.batch.internal.plan.TaskContext;
import dev.weir.batch.internal.shuffle.Shuffles;
import dev.weir.batch.internal.step.CallSite;
import dev.weir.batch.io.ByteInput;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Small nodes, and a way to see what they compute. */
final class Graphs {
  private Graphs() {}

  /** Computes a whole partition as one block. */
  interface Body<T> extends Serializable {
    void push(TaskContext task, Consumer<? super T> out) throws IOException, InterruptedException;
  }

  private record BodyNode<T>(int partitionCount, List<Dependency> dependencies, Body<T> body)
      implements Node<T> {
    @Override
    public Cursor open(int partition, TaskContext task, Consumer<? super T> out) {
      return () -> {
        try {
          body.push(task, out);
        } catch (InterruptedException e) {
          throw new IOException(e);
        }
        return false;
      };
    }
  }

  static <T> Node<T> source(int partitions, Body<T> body) {
    return new BodyNode<>(partitions, List.of(), body);
  }

  static <T> Node<T> of(List<T> records, int partitions) {
    return source(
        partitions,
        (task, out) -> {
          BucketRange share = BucketRange.of(task.partition(), partitions, records.size());
          records.subList(share.first(), share.end()).forEach(out);
        });
  }

  static <T> Dependency.Wide shuffle(
      Node<T> parent, Function<T, ?> key, Aggregator<T, Long> aggregator) {
    return Shuffles.combining(parent, key, Fold.of(aggregator), CallSite.here("keyBy"), 8);
  }

  /** Shuffles by key, and merges the rows of each key in one of three partitions. */
  static <T, K> Node<Pair<K, Long>> aggregate(
      Node<T> parent, Function<T, K> key, Aggregator<T, Long> aggregator) {
    Dependency.Wide shuffle = shuffle(parent, key, aggregator);
    return new BodyNode<>(
        3,
        List.of(shuffle),
        (task, out) -> {
          BucketRange range = BucketRange.of(task.partition(), 3, shuffle.buckets());
          for (int bucket = range.first(); bucket < range.end(); bucket++) {
            KeyedAccumulators<T, Long> totals = new KeyedAccumulators<>(Fold.of(aggregator));
            for (Page page : task.readShuffle(shuffle, bucket)) {
              for (ByteInput rows = new ByteInput(page.bytes()); rows.remaining() > 0; ) {
                totals.mergeRow(rows);
              }
            }
            IntStream.range(0, totals.size()).forEach(id -> out.accept(totals.<K>result(id)));
          }
        });
  }

  /** Returns a stage that reports each record. */
  static <T extends Serializable> Stage reporting(Node<T> node) {
    return new Stage(node, task -> new Reporter<T>(task));
  }

  static <T extends Serializable> List<Serializable> collect(Node<T> node, Runner runner)
      throws InterruptedException {
    return runner.run(List.of(reporting(node)));
  }

  private record Reporter<T extends Serializable>(TaskContext task) implements Drain<T> {
    @Override
    public Consumer<T> input() {
      return task::report;
    }

    @Override
    public void finish() {}
  }
}
