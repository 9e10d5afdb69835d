package dev.weir.batch.function;

import java.io.Serializable;

/** Turns one value into another. */
@FunctionalInterface
public interface Function<T, R> extends Serializable {
  /** Returns the result for {@code value}. */
  R call(T value) throws Exception;
}
