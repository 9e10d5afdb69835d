package dev.weir.batch.internal.plan;

import java.io.Serializable;

/** How a node needs a parent. */
public sealed interface Dependency extends Serializable {
  /** The parent is opened in the same task. */
  record Narrow(Node<?> parent) implements Dependency {}

  /**
   * The parent runs in a stage of its own, whose tasks sort their output into numbered buckets.
   * Each partition of the child reads a {@linkplain BucketRange range} of them.
   */
  record Wide(Stage stage, int buckets) implements Dependency {}
}
