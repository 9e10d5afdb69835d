package dev.weir.batch;

import dev.weir.batch.internal.bytes.Swar;
import java.util.function.Consumer;

/**
 * Splits valid UTF-8 at white space.
 *
 * <p>It first marks the bytes that could start white space, a window at a time, and then walks the
 * marks. A loop that looks for the end of each word would mispredict a branch for most words.
 */
final class WordSplitter {
  /** Leaves a bit of the mask free to mark the end of the text. */
  private static final int WINDOW_BYTES = 56;

  private WordSplitter() {}

  static void split(byte[] bytes, int from, int to, Consumer<? super Text> out) {
    int start = from;
    for (int window = from; window < to; window += WINDOW_BYTES) {
      for (long marks = marks(bytes, window, to); marks != 0; marks &= marks - 1) {
        int at = window + Long.numberOfTrailingZeros(marks);
        int width = at == to || bytes[at] == ' ' ? 1 : whitespaceWidth(bytes, at);
        if (width > 0) {
          if (at > start) {
            out.accept(new Text(bytes, start, at - start));
          }
          start = at + width;
        }
      }
    }
  }

  private static long marks(byte[] bytes, int window, int to) {
    int length = Math.min(WINDOW_BYTES, to - window);
    long marks = 0;
    for (int i = 0; i < length; i += Long.BYTES) {
      long word = Swar.loadPadded(bytes, window + i);
      // Beyond ASCII, white space lies between U+1680 and U+3000: lead bytes E1 to E3.
      long candidates = Swar.below(word, ' ' + 1) | Swar.below(word ^ Swar.repeat(0xE0), 4);
      marks |= Swar.gather(candidates) << i;
    }
    long end = 1L << length;
    return (marks & (end - 1)) | (window + length == to ? end : 0);
  }

  /** Returns the length of the character at a marked place if it is white space, and else 0. */
  private static int whitespaceWidth(byte[] bytes, int at) {
    int lead = bytes[at];
    if (lead >= 0) {
      return Character.isWhitespace(lead) ? 1 : 0;
    }
    int codePoint = (lead & 0x0F) << 12 | (bytes[at + 1] & 0x3F) << 6 | (bytes[at + 2] & 0x3F);
    return Character.isWhitespace(codePoint) ? 3 : 0;
  }
}
