package dev.weir.streaming.internal.graph;

import dev.weir.batch.internal.plan.Node;
import java.util.List;

/**
 * A stream as it was declared. For each batch it becomes a node of the batch core's lineage graph.
 */
public interface StreamNode<T> {
  List<StreamNode<?>> parents();

  Node<T> instantiate(BatchScope batch);
}
