package dev.weir.batch.internal.step;

import dev.weir.batch.internal.support.Causes;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * A call that the JIT compiler cannot inline, for the rarer path of a per-record method.
 *
 * <p>The compiler inlines any path that was taken a hundred times. That makes the per-record method
 * too large to be inlined itself, and then every record passed to it must be allocated.
 */
public final class OutOfLine {
  private static final MethodHandle RUN;

  static {
    try {
      RUN =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Runnable has changed", e);
    }
  }

  /** The compiler sees through a handle only if it is a constant. */
  private final MethodHandle handle = RUN;

  private final Runnable target;

  public OutOfLine(Runnable target) {
    this.target = target;
  }

  public void run() {
    try {
      handle.invokeExact(target);
    } catch (Throwable e) {
      throw Causes.unchecked(e);
    }
  }
}
