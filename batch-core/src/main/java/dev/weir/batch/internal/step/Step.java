package dev.weir.batch.internal.step;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.function.FlatMapFunction;
import dev.weir.batch.function.Function;
import dev.weir.batch.function.MultiMapFunction;
import java.io.Serializable;
import java.util.function.Consumer;

/** An operator that works on one record at a time, and so fuses with its neighbours. */
public interface Step<T, R> extends Serializable {
  /** Returns the consumer that does this step and passes its results to {@code out}. */
  Consumer<T> feeding(Consumer<? super R> out);

  static <T, R> Step<T, R> map(Function<? super T, ? extends R> function, CallSite site) {
    return of(MapStep.class, function, site);
  }

  static <T> Step<T, T> filter(Function<? super T, Boolean> function, CallSite site) {
    return of(FilterStep.class, function, site);
  }

  static <T, R> Step<T, R> flatMap(FlatMapFunction<? super T, R> function, CallSite site) {
    return of(FlatMapStep.class, function, site);
  }

  static <T, R> Step<T, R> mapMulti(MultiMapFunction<? super T, R> function, CallSite site) {
    return of(MultiMapStep.class, function, site);
  }

  private static <T, R> Step<T, R> of(Class<?> template, Serializable function, CallSite site) {
    requireNonNull(function, "function");
    return out -> Specializer.create(template, function, out, site);
  }
}
