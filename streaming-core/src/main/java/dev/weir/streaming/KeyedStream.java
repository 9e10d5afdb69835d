package dev.weir.streaming;

import dev.weir.batch.Aggregator;
import dev.weir.batch.Pair;
import dev.weir.batch.function.Function;
import dev.weir.batch.internal.aggregate.Fold;
import dev.weir.batch.internal.step.CallSite;
import dev.weir.streaming.internal.graph.StateStream;
import dev.weir.streaming.internal.state.AggregateOperator;

/** A stream whose records are grouped by a key, made by {@link DStream#keyBy}. */
public final class KeyedStream<K, T> {
  private final DStream<T> records;
  private final Function<? super T, ? extends K> key;
  private final CallSite keySite;

  KeyedStream(DStream<T> records, Function<? super T, ? extends K> key, CallSite keySite) {
    this.records = records;
    this.key = key;
    this.keySite = keySite;
  }

  /**
   * Folds all records of each key, from the job's first batch on, and keeps the result as state.
   */
  public <R> RunningAggregate<K, R> aggregate(Aggregator<? super T, R> aggregator) {
    StateStream<T, Pair<K, R>> state =
        new StateStream<>(
            records.node, new AggregateOperator<T, K, R>(key, Fold.of(aggregator), keySite));
    records.context.graph().add(state);
    return new RunningAggregate<>(records.context, state);
  }
}
