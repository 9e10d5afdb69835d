package dev.weir.batch.internal.bytes;

import dev.weir.batch.Text;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;

/** The engine's way to the bytes behind a {@link Text}, which stays immutable for everyone else. */
public final class TextBytes {
  private static final VarHandle ARRAY;
  private static final VarHandle OFFSET;
  private static final MethodHandle CONSTRUCTOR;

  static {
    try {
      MethodHandles.Lookup text = MethodHandles.privateLookupIn(Text.class, MethodHandles.lookup());
      ARRAY = text.findVarHandle(Text.class, "bytes", byte[].class);
      OFFSET = text.findVarHandle(Text.class, "offset", int.class);
      CONSTRUCTOR =
          text.findConstructor(
              Text.class, MethodType.methodType(void.class, byte[].class, int.class, int.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Text has changed", e);
    }
  }

  private TextBytes() {}

  public static byte[] array(Text text) {
    return (byte[]) ARRAY.get(text);
  }

  public static int offset(Text text) {
    return (int) OFFSET.get(text);
  }

  /** Wraps bytes that came from a {@code Text}, and so need no check. */
  public static Text wrap(byte[] utf8) {
    try {
      return (Text) CONSTRUCTOR.invokeExact(utf8, 0, utf8.length);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new LinkageError("Text has changed", e);
    }
  }
}
