package dev.weir.batch.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.internal.bytes.Swar;
import java.util.Arrays;
import java.util.Objects;

/** Reads what a {@link ByteOutput} wrote, from part of an array. Not safe for several threads. */
public final class ByteInput {
  private final byte[] bytes;
  private final int end;
  private int position;

  /** Reads a whole array. */
  public ByteInput(byte[] bytes) {
    this(bytes, 0, bytes.length);
  }

  /** Reads part of an array. */
  public ByteInput(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    this.position = Objects.checkFromIndexSize(offset, length, bytes.length);
    this.end = offset + length;
  }

  /** Returns the array that is being read, which must not be changed. */
  public byte[] array() {
    return bytes;
  }

  /** Returns the index in {@link #array()} of the next byte. */
  public int position() {
    return position;
  }

  /** Returns how many bytes are left. */
  public int remaining() {
    return end - position;
  }

  /** Passes over {@code length} bytes, and returns the index of the first. */
  public int skip(int length) {
    int start = position;
    if (length < 0 || length > end - start) {
      throw new IndexOutOfBoundsException(length + " bytes wanted, " + remaining() + " left");
    }
    position = start + length;
    return start;
  }

  /** Reads one byte, as a number from 0 to 255. */
  public int readByte() {
    return bytes[skip(1)] & 0xFF;
  }

  /** Reads what {@link ByteOutput#writeLong} wrote. */
  public long readLong() {
    return Swar.load(bytes, skip(Long.BYTES));
  }

  /** Reads what {@link ByteOutput#writeVarLong} wrote. */
  public long readVarLong() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
  }

  /** Reads what {@link ByteOutput#writeVarLong} wrote for an {@code int}. */
  public int readVarInt() {
    return Math.toIntExact(readVarLong());
  }

  /** Reads a field, without copying it. */
  public ByteInput readField() {
    int length = readVarInt();
    return new ByteInput(bytes, skip(length), length);
  }

  /** Reads a field into an array of its own. */
  public byte[] readBytes() {
    int start = skip(readVarInt());
    return Arrays.copyOfRange(bytes, start, position);
  }

  /** Reads a field of UTF-8. */
  public String readString() {
    int length = readVarInt();
    return new String(bytes, skip(length), length, UTF_8);
  }
}
