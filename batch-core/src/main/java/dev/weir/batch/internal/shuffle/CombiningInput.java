package dev.weir.batch.internal.shuffle;

import dev.weir.batch.function.Function;
import dev.weir.batch.internal.aggregate.Accumulators;
import dev.weir.batch.internal.step.CallSite;
import dev.weir.batch.internal.step.Specializer;
import java.util.function.Consumer;

/** The per-record part of a {@link Combiner}, kept small. A template for {@link Specializer}. */
final class CombiningInput<T> implements Consumer<T> {
  private final Function<T, ?> keyOf;
  private final Accumulators<T, ?> accumulators;
  private final CallSite site;
  private final Combiner<T> combiner;

  CombiningInput(
      Function<T, ?> keyOf, Accumulators<T, ?> accumulators, CallSite site, Combiner<T> combiner) {
    this.keyOf = keyOf;
    this.accumulators = accumulators;
    this.site = site;
    this.combiner = combiner;
  }

  @Override
  public void accept(T record) {
    Object key;
    try {
      key = keyOf.call(record);
    } catch (Exception e) {
      throw site.failure(e);
    }
    accumulators.stage(combiner.stagedCount(), record);
    combiner.stageKey(key);
  }
}
