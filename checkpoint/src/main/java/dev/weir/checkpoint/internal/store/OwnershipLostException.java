package dev.weir.checkpoint.internal.store;

import dev.weir.batch.WeirException;

/** Another process has taken the checkpoint over, so this one must write nothing more anywhere. */
public final class OwnershipLostException extends WeirException {
  public OwnershipLostException(String location) {
    super("Another process has taken over the checkpoint " + location + ", so this one stops.");
  }
}
