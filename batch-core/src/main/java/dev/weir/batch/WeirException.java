package dev.weir.batch;

import org.jspecify.annotations.Nullable;

/**
 * A failure whose message tells a person the place, the cause and, where there is one, the remedy.
 */
public class WeirException extends RuntimeException {
  /** Makes a failure with no underlying exception. */
  public WeirException(String message) {
    super(message);
  }

  /** Makes a failure that {@code cause} led to. */
  public WeirException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
