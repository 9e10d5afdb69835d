package dev.weir.batch.internal.step;

import dev.weir.batch.function.FlatMapFunction;
import java.util.Iterator;
import java.util.function.Consumer;

/** A template for {@link Specializer}. */
final class FlatMapStep<T, R> implements Consumer<T> {
  private final FlatMapFunction<T, R> function;
  private final Consumer<R> out;
  private final CallSite site;

  FlatMapStep(FlatMapFunction<T, R> function, Consumer<R> out, CallSite site) {
    this.function = function;
    this.out = out;
    this.site = site;
  }

  @Override
  public void accept(T record) {
    try {
      for (Iterator<R> results = function.call(record); results.hasNext(); ) {
        out.accept(results.next());
      }
    } catch (Exception e) {
      throw site.failure(e);
    }
  }
}
