package dev.weir.streaming.internal.graph;

import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.step.Step;
import dev.weir.batch.internal.step.StepNode;
import java.util.List;

/** A stream put through a stateless step. */
public final class StepStream<T, R> implements StreamNode<R> {
  private final StreamNode<T> parent;
  private final Step<T, R> step;

  public StepStream(StreamNode<T> parent, Step<T, R> step) {
    this.parent = parent;
    this.step = step;
  }

  @Override
  public List<StreamNode<?>> parents() {
    return List.of(parent);
  }

  @Override
  public Node<R> instantiate(BatchScope batch) {
    return new StepNode<>(batch.batchOf(parent), step);
  }
}
