package dev.weir.batch.function;

import java.io.Serializable;

/** Takes a whole number from a value, without boxing it. */
@FunctionalInterface
public interface ToLongFunction<T> extends Serializable {
  /** Returns the number for {@code value}. */
  long call(T value) throws Exception;
}
