package dev.weir.streaming.internal.graph;

import dev.weir.batch.internal.plan.Node;
import dev.weir.streaming.connector.Source;
import java.util.List;

/** The records of a source. */
public final class SourceStream<T> implements StreamNode<T> {
  private final Source<T> source;

  public SourceStream(Source<T> source) {
    this.source = source;
  }

  public Source<T> source() {
    return source;
  }

  @Override
  public List<StreamNode<?>> parents() {
    return List.of();
  }

  @Override
  public Node<T> instantiate(BatchScope batch) {
    return batch.read(this);
  }
}
