package dev.weir.batch.internal.step;

import dev.weir.batch.function.Function;
import java.util.function.Consumer;

/** A template for {@link Specializer}. */
final class MapStep<T, R> implements Consumer<T> {
  private final Function<T, R> function;
  private final Consumer<R> out;
  private final CallSite site;

  MapStep(Function<T, R> function, Consumer<R> out, CallSite site) {
    this.function = function;
    this.out = out;
    this.site = site;
  }

  @Override
  public void accept(T record) {
    R result;
    try {
      result = function.call(record);
    } catch (Exception e) {
      throw site.failure(e);
    }
    out.accept(result);
  }
}
