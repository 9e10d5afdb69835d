package dev.weir.checkpoint.internal.store;

import dev.weir.batch.WeirException;
import org.jspecify.annotations.Nullable;

/** Something that the checkpoint should hold is missing or has changed. */
public final class DamagedCheckpointException extends WeirException {
  public DamagedCheckpointException(String location, String damage, @Nullable Throwable cause) {
    super(
        "The checkpoint %s is damaged: %s. Restore it from a copy, or start over with an empty folder."
            .formatted(location, damage),
        cause);
  }
}
