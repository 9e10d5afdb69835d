package dev.weir.streaming.internal.graph;

import dev.weir.batch.internal.plan.Node;
import dev.weir.streaming.internal.state.StatefulOperator;
import java.util.List;

/** The output of a stateful operator. */
public final class StateStream<T, R> implements StreamNode<R> {
  private final StreamNode<T> parent;
  private final StatefulOperator<T, R> operator;

  public StateStream(StreamNode<T> parent, StatefulOperator<T, R> operator) {
    this.parent = parent;
    this.operator = operator;
  }

  public StatefulOperator<T, R> operator() {
    return operator;
  }

  @Override
  public List<StreamNode<?>> parents() {
    return List.of(parent);
  }

  @Override
  public Node<R> instantiate(BatchScope batch) {
    return batch.update(this, batch.batchOf(parent));
  }
}
