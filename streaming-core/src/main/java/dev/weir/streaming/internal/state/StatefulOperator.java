package dev.weir.streaming.internal.state;

import dev.weir.batch.internal.plan.Dependency;
import dev.weir.batch.internal.plan.Node;
import java.io.Serializable;

/**
 * An operator that keeps state by key. The engine shards, logs, snapshots and reloads that state.
 */
public interface StatefulOperator<T, R> extends Serializable {
  /** Returns the operator's default name. */
  String kind();

  /** Says what its state means. State of another shape is refused. */
  String shape();

  /** Returns the shuffle that brings the input to {@code keyGroups} buckets by key. */
  Dependency.Wide shuffle(Node<T> input, int keyGroups);

  KeyGroup<R> newGroup();
}
