package dev.weir.streaming;

import dev.weir.batch.WeirException;

/** A job is put together in a way that cannot run safely. Nothing was read or written. */
public final class InvalidJobException extends WeirException {
  /** Makes a refusal whose message names the remedy. */
  public InvalidJobException(String message) {
    super(message);
  }
}
