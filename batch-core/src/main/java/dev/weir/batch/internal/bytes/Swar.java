package dev.weir.batch.internal.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Works on eight bytes at a time, held in a {@code long} with the first byte lowest. A test of the
 * bytes gives <em>flags</em>: the high bit of each byte that passed.
 */
public final class Swar {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Swar() {}

  public static long load(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  /** Like {@link #load}, but reads zeros past the end of the array. */
  public static long loadPadded(byte[] bytes, int at) {
    return at <= bytes.length - Long.BYTES ? load(bytes, at) : loadTail(bytes, at);
  }

  private static long loadTail(byte[] bytes, int at) {
    long word = 0;
    for (int i = bytes.length - 1; i >= at; i--) {
      word = word << Byte.SIZE | (bytes[i] & 0xFF);
    }
    return word;
  }

  public static void store(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  public static long repeat(int unsignedByte) {
    return unsignedByte * 0x0101010101010101L;
  }

  /** Flags the bytes that are less than {@code limit}, which is at most 128. */
  public static long below(long word, int limit) {
    return ~(((word | HIGH_BITS) - repeat(limit)) | word) & HIGH_BITS;
  }

  /** Packs flags into the low eight bits. */
  public static long gather(long flags) {
    return (flags * 0x0002040810204081L) >>> 56;
  }

  /** Returns the index of the first flagged byte. */
  public static int first(long flags) {
    return Long.numberOfTrailingZeros(flags) >>> 3;
  }

  public static boolean isAscii(byte[] bytes, int from, int to) {
    int last = to - Long.BYTES;
    if (last < from) {
      long wanted = (1L << (Byte.SIZE * (to - from))) - 1;
      return (loadPadded(bytes, from) & wanted & HIGH_BITS) == 0;
    }
    long seen = load(bytes, last);
    for (int at = from; at < last; at += Long.BYTES) {
      seen |= load(bytes, at);
    }
    return (seen & HIGH_BITS) == 0;
  }
}
