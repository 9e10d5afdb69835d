package dev.weir.checkpoint.internal.store;

import dev.weir.batch.WeirException;
import org.jspecify.annotations.Nullable;

/** A write to the checkpoint failed, yet may have happened. Take ownership anew, and reload. */
public final class UncertainWriteException extends WeirException {
  public UncertainWriteException(String location, String reason, @Nullable Throwable cause) {
    super(
        "Cannot write to the checkpoint %s: %s. Mend that and run again; nothing committed is lost."
            .formatted(location, reason),
        cause);
  }
}
