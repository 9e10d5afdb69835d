package dev.weir.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.internal.bytes.Swar;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Immutable text held as a view of UTF-8 bytes, so that it can be split, compared and counted
 * without being copied or decoded.
 *
 * <p>A view keeps its whole block of input in memory. Weir copies what it stores; call {@link
 * #copy()} before you keep one for long yourself. Texts are ordered by code point.
 */
public final class Text implements Comparable<Text>, Serializable {
  private final byte[] bytes;
  private final int offset;
  private final int length;

  Text(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    this.offset = offset;
    this.length = length;
  }

  /** Returns the text of a string. */
  public static Text of(String string) {
    byte[] bytes = string.getBytes(UTF_8);
    return new Text(bytes, 0, bytes.length);
  }

  /**
   * Returns a view of UTF-8 bytes, less a leading byte-order mark. The bytes must never change
   * afterwards.
   *
   * @throws CharacterCodingException if they are not valid UTF-8
   */
  public static Text fromUtf8(byte[] bytes, int offset, int length)
      throws CharacterCodingException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    int mark = Swar.isAscii(bytes, offset, offset + length) ? 0 : validate(bytes, offset, length);
    return new Text(bytes, offset + mark, length - mark);
  }

  /** Returns the length of the byte-order mark, if there is one. */
  private static int validate(byte[] bytes, int offset, int length)
      throws CharacterCodingException {
    CharBuffer chars = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, offset, length));
    return chars.get(0) == '\uFEFF' ? 3 : 0;
  }

  /** Returns the length in bytes. */
  public int byteLength() {
    return length;
  }

  /** Returns the byte at {@code index}, counted from 0. */
  public byte byteAt(int index) {
    return bytes[offset + Objects.checkIndex(index, length)];
  }

  /** Returns whether every character is ASCII, and so one byte long. */
  public boolean isAscii() {
    return Swar.isAscii(bytes, offset, offset + length);
  }

  /**
   * Passes on each run of characters between white space, as {@link Character#isWhitespace(int)}
   * defines it. No word is empty.
   */
  public void forEachWord(Consumer<? super Text> action) {
    WordSplitter.split(bytes, offset, offset + length, action);
  }

  /** Returns an equal text that shares no memory with the input it came from. */
  public Text copy() {
    return new Text(toByteArray(), 0, length);
  }

  /** Returns a copy of the UTF-8 bytes. */
  public byte[] toByteArray() {
    return Arrays.copyOfRange(bytes, offset, offset + length);
  }

  @Override
  public int compareTo(Text other) {
    return Arrays.compareUnsigned(
        bytes, offset, offset + length, other.bytes, other.offset, other.offset + other.length);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Text text && length == text.length && compareTo(text) == 0;
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (int i = offset; i < offset + length; i++) {
      hash = 31 * hash + bytes[i];
    }
    return hash;
  }

  @Override
  public String toString() {
    return new String(bytes, offset, length, UTF_8);
  }

  private Object writeReplace() {
    return copy();
  }
}
