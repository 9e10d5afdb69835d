package dev.weir.batch.function;

import java.io.Serializable;
import java.util.function.Consumer;

/** Turns one value into any number of others, which it pushes: no collection is needed. */
@FunctionalInterface
public interface MultiMapFunction<T, R> extends Serializable {
  /** Passes the results for {@code value} to {@code out}, which is valid only during the call. */
  void call(T value, Consumer<R> out) throws Exception;
}
