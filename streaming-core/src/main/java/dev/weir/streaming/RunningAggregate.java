package dev.weir.streaming;

import dev.weir.batch.Pair;
import dev.weir.streaming.internal.graph.StateStream;
import java.util.Comparator;
import java.util.List;

/**
 * A result for each key. Each batch of this stream holds the new results of the keys that it met.
 */
public final class RunningAggregate<K, R> extends DStream<Pair<K, R>> {
  private final StateStream<?, Pair<K, R>> state;

  RunningAggregate(StreamingContext context, StateStream<?, Pair<K, R>> state) {
    super(context, state);
    this.state = state;
  }

  @Override
  public RunningAggregate<K, R> named(String name) {
    super.named(name);
    return this;
  }

  /**
   * Returns the committed results of all keys, those of earlier runs too, in order. Call it while
   * the job runs or after it has ended, until the context is stopped, but not from one of the job's
   * own functions or listeners.
   *
   * @param limit how many to return at most
   */
  public List<Pair<K, R>> takeOrdered(int limit, Comparator<? super Pair<K, R>> order)
      throws InterruptedException {
    return context.job().takeOrdered(state, limit, order);
  }
}
