package dev.weir.batch;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A key and its value.
 *
 * @param key the key
 * @param value the value
 */
public record Pair<K extends @Nullable Object, V extends @Nullable Object>(K key, V value)
    implements Serializable {
  /** Returns the pair of {@code key} and {@code value}; either may be null. */
  public static <K extends @Nullable Object, V extends @Nullable Object> Pair<K, V> of(
      K key, V value) {
    return new Pair<>(key, value);
  }

  @Override
  public String toString() {
    return "(" + key + "," + value + ")";
  }
}
