package dev.weir.batch.internal.step;

import dev.weir.batch.function.Function;
import java.util.function.Consumer;

/** A template for {@link Specializer}. */
final class FilterStep<T> implements Consumer<T> {
  private final Function<T, Boolean> function;
  private final Consumer<T> out;
  private final CallSite site;

  FilterStep(Function<T, Boolean> function, Consumer<T> out, CallSite site) {
    this.function = function;
    this.out = out;
    this.site = site;
  }

  @Override
  public void accept(T record) {
    boolean wanted;
    try {
      wanted = function.call(record);
    } catch (Exception e) {
      throw site.failure(e);
    }
    if (wanted) {
      out.accept(record);
    }
  }
}
