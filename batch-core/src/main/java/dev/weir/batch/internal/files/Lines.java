package dev.weir.batch.internal.files;

import dev.weir.batch.internal.bytes.Swar;

/**
 * A block of whole lines, walked one at a time. A line ends at LF, CR or CRLF, or where the block
 * ends. The bytes never change, so a line may be viewed for as long as anyone likes.
 */
public final class Lines {
  private final byte[] bytes;
  private final int end;
  private int lineStart;
  private int lineEnd;
  private int next;

  public Lines(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.next = from;
    this.end = to;
  }

  /** Moves to the next line, if there is one. */
  public boolean advance() {
    if (next >= end) {
      return false;
    }
    lineStart = next;
    lineEnd = findLineEnd(bytes, next, end);
    boolean crlf = lineEnd + 1 < end && bytes[lineEnd] == '\r' && bytes[lineEnd + 1] == '\n';
    next = Math.min(end, lineEnd + (crlf ? 2 : 1));
    return true;
  }

  /** Walks the remaining lines, and returns how many there were. */
  public int skipAll() {
    int count = 0;
    while (advance()) {
      count++;
    }
    return count;
  }

  public byte[] array() {
    return bytes;
  }

  public int lineStart() {
    return lineStart;
  }

  public int lineLength() {
    return lineEnd - lineStart;
  }

  /** Returns where the lines that have not been walked start. */
  public int position() {
    return next;
  }

  public int remainingBytes() {
    return end - next;
  }

  /** Returns the index of the first CR or LF, or {@code to} if there is none. */
  static int findLineEnd(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Swar.loadPadded(bytes, at);
      long ends = Swar.below(word ^ Swar.repeat('\n'), 1) | Swar.below(word ^ Swar.repeat('\r'), 1);
      if (ends != 0) {
        return Math.min(to, at + Swar.first(ends));
      }
    }
    return to;
  }

  public static boolean isLineEnd(int b) {
    return b == '\n' || b == '\r';
  }
}
