package dev.weir.streaming.internal.graph;

import dev.weir.batch.internal.plan.Node;

/** What the streams of a job draw on to become one batch's lineage graph. */
public interface BatchScope {
  /** Returns this batch of a stream, which is computed once however many ask. */
  <T> Node<T> batchOf(StreamNode<T> stream);

  <T> Node<T> read(SourceStream<T> source);

  <T, R> Node<R> update(StateStream<T, R> state, Node<T> input);
}
