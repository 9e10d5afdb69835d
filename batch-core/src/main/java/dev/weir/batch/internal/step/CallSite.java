package dev.weir.batch.internal.step;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.plan.FunctionException;
import java.io.Serializable;

/** An operator and the line of the user's program that made it, for the message if it fails. */
public final class CallSite implements Serializable {
  /** Below the constructor, {@link #here} and the public method. */
  private static final int CALLER_FRAME = 3;

  private final String operator;
  private final Throwable stack = new Throwable();

  private CallSite(String operator) {
    this.operator = operator;
  }

  /** Call this directly from the public method that the user called. */
  public static CallSite here(String operator) {
    return new CallSite(operator);
  }

  /** Returns what to throw when this operator's function threw {@code thrown}. */
  public WeirException failure(Exception thrown) {
    // A function that pushes also sees the failures of the steps after it.
    return thrown instanceof WeirException known
        ? known
        : new FunctionException(this + " failed: " + thrown, thrown);
  }

  @Override
  public String toString() {
    StackTraceElement[] frames = stack.getStackTrace();
    if (frames.length <= CALLER_FRAME) {
      return operator;
    }
    StackTraceElement caller = frames[CALLER_FRAME];
    return operator + " at " + caller.getFileName() + ":" + caller.getLineNumber();
  }
}
