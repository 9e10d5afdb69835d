package dev.weir.streaming.connector;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A sink will never take one record, and has published nothing of the call that held it. */
public final class RejectedRecordException extends IOException {
  private final int index;

  /**
   * Makes a rejection.
   *
   * @param index the record's place in the list that was to be published
   * @param reason a clause that says why, and what setting of the sink would let it in
   */
  public RejectedRecordException(int index, String reason, @Nullable Throwable cause) {
    super(reason, cause);
    this.index = index;
  }

  /** Returns the record's place in the list that was to be published. */
  public int index() {
    return index;
  }
}
