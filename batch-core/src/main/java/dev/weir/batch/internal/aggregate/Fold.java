package dev.weir.batch.internal.aggregate;

import dev.weir.batch.Aggregator;

/** The engine's side of an {@link Aggregator}. */
public interface Fold<T, R> extends Aggregator<T, R> {
  /** Says what the accumulators mean. State can only be taken over by a fold of the same shape. */
  String shape();

  Accumulators<T, R> newAccumulators();

  static <T, R> Fold<T, R> of(Aggregator<T, R> aggregator) {
    if (aggregator instanceof Fold<T, R> fold) {
      return fold;
    }
    throw new IllegalArgumentException("Make aggregators with the methods of Aggregators.");
  }
}
