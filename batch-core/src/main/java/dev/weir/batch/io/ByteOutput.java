package dev.weir.batch.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.Text;
import dev.weir.batch.internal.bytes.Swar;
import dev.weir.batch.internal.bytes.TextBytes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A growing array of bytes, which {@link ByteInput} reads back. Not safe for several threads. */
public final class ByteOutput {
  private byte[] bytes;
  private int size;

  /** Makes an empty output. */
  public ByteOutput() {
    bytes = new byte[64];
  }

  /** Returns how many bytes have been written. */
  public int size() {
    return size;
  }

  /** Returns the array that holds the first {@link #size()} bytes, valid until the next write. */
  public byte[] array() {
    return bytes;
  }

  /** Returns a copy of what has been written. */
  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Drops all but the first {@code newSize} bytes. */
  public void truncate(int newSize) {
    size = Objects.checkIndex(newSize, size + 1);
  }

  /** Writes the low eight bits of {@code value}. */
  public ByteOutput writeByte(int value) {
    makeRoom(1);
    bytes[size++] = (byte) value;
    return this;
  }

  /** Writes part of an array as it is. */
  public ByteOutput write(byte[] source, int offset, int length) {
    makeRoom(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
    return this;
  }

  /** Writes eight bytes, the lowest first. */
  public ByteOutput writeLong(long value) {
    makeRoom(Long.BYTES);
    Swar.store(bytes, size, value);
    size += Long.BYTES;
    return this;
  }

  /** Writes seven bits a byte, so that small numbers that are not negative take little room. */
  public ByteOutput writeVarLong(long value) {
    makeRoom(10);
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      bytes[size++] = (byte) (rest | 0x80);
    }
    bytes[size++] = (byte) rest;
    return this;
  }

  /** Writes a string as a field of UTF-8. */
  public ByteOutput writeString(String value) {
    byte[] utf8 = value.getBytes(UTF_8);
    return writeField(utf8, 0, utf8.length);
  }

  /** Writes part of an array as a field: its length, then its bytes. */
  public ByteOutput writeField(byte[] source, int offset, int length) {
    return writeVarLong(length).write(source, offset, length);
  }

  /** Starts a field whose length is not yet known; pass the result to {@link #endField}. */
  public int beginField() {
    writeByte(0);
    return size;
  }

  /** Makes all that was written since {@link #beginField} returned {@code start} one field. */
  public void endField(int start) {
    int length = size - start;
    if (length < 0x80) {
      bytes[start - 1] = (byte) length;
    } else {
      byte[] content = Arrays.copyOfRange(bytes, start, size);
      size = start - 1;
      writeField(content, 0, length);
    }
  }

  /** Writes a value as people read it: the UTF-8 of its {@code toString()}, with no length. */
  public ByteOutput print(@Nullable Object value) {
    if (value instanceof Text text) {
      return write(TextBytes.array(text), TextBytes.offset(text), text.byteLength());
    }
    byte[] utf8 = String.valueOf(value).getBytes(UTF_8);
    return write(utf8, 0, utf8.length);
  }

  private void makeRoom(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), 2 * bytes.length));
    }
  }
}
