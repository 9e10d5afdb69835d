package dev.weir.batch.internal.step;

import dev.weir.batch.function.MultiMapFunction;
import java.util.function.Consumer;

/** A template for {@link Specializer}. */
final class MultiMapStep<T, R> implements Consumer<T> {
  private final MultiMapFunction<T, R> function;
  private final Consumer<R> out;
  private final CallSite site;

  MultiMapStep(MultiMapFunction<T, R> function, Consumer<R> out, CallSite site) {
    this.function = function;
    this.out = out;
    this.site = site;
  }

  @Override
  public void accept(T record) {
    try {
      function.call(record, out);
    } catch (Exception e) {
      throw site.failure(e);
    }
  }
}
