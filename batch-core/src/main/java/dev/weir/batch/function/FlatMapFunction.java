package dev.weir.batch.function;

import java.io.Serializable;
import java.util.Iterator;

/** Turns one value into any number of others, which it returns. */
@FunctionalInterface
public interface FlatMapFunction<T, R> extends Serializable {
  /** Returns the results for {@code value}. */
  Iterator<R> call(T value) throws Exception;
}
