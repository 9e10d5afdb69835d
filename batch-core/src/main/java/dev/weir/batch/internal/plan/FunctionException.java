package dev.weir.batch.internal.plan;

import dev.weir.batch.WeirException;
import org.jspecify.annotations.Nullable;

/** A user's function threw. Unlike a refusal, it may go better when the task is tried again. */
public final class FunctionException extends WeirException {
  public FunctionException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
