package dev.weir.batch.internal.shuffle;

import dev.weir.batch.function.Function;
import dev.weir.batch.internal.aggregate.Fold;
import dev.weir.batch.internal.aggregate.KeyedAccumulators;
import dev.weir.batch.internal.plan.Dependency;
import dev.weir.batch.internal.plan.Drain;
import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.plan.Stage;
import dev.weir.batch.internal.step.CallSite;

/** Makes the wide dependencies of a lineage graph. */
public final class Shuffles {
  private Shuffles() {}

  /**
   * Shuffles {@code parent} by key, as rows of accumulators that {@link KeyedAccumulators} reads.
   */
  public static <T> Dependency.Wide combining(
      Node<T> parent,
      Function<? super T, ?> keyOf,
      Fold<? super T, ?> fold,
      CallSite site,
      int buckets) {
    Drain.Factory<T> combiner = task -> new Combiner<>(keyOf, fold, site, task, buckets);
    return new Dependency.Wide(new Stage(parent, combiner), buckets);
  }
}
