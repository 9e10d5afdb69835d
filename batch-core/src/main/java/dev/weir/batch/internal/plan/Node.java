package dev.weir.batch.internal.plan;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/** An immutable, lazy step of a lineage graph: its partitions, its parents, and how to compute. */
public interface Node<T> extends Serializable {
  int partitionCount();

  List<Dependency> dependencies();

  /** Opens one partition, whose records go to {@code out} as the cursor advances. */
  Cursor open(int partition, TaskContext task, Consumer<? super T> out) throws IOException;

  /** Returns where a partition is cheapest to compute; a hint only. */
  default List<String> preferredHosts(int partition) {
    return List.of();
  }
}
