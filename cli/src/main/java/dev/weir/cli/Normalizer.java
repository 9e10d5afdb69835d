package dev.weir.cli;

import dev.weir.batch.Text;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;

/** Lower-cases text and drops its punctuation: Unicode's, and the symbols of ASCII. */
final class Normalizer {
  private static final int PUNCTUATION_TYPES =
      1 << Character.CONNECTOR_PUNCTUATION
          | 1 << Character.DASH_PUNCTUATION
          | 1 << Character.START_PUNCTUATION
          | 1 << Character.END_PUNCTUATION
          | 1 << Character.INITIAL_QUOTE_PUNCTUATION
          | 1 << Character.FINAL_QUOTE_PUNCTUATION
          | 1 << Character.OTHER_PUNCTUATION;

  /** What becomes of each ASCII character; -1 if it is dropped. */
  private static final byte[] ASCII = new byte[128];

  static {
    for (int c = 0; c < ASCII.length; c++) {
      ASCII[c] = (byte) (isPunctuation(c) ? -1 : Character.toLowerCase(c));
    }
  }

  private Normalizer() {}

  static Text normalize(Text line) throws CharacterCodingException {
    return line.isAscii() ? normalizeAscii(line.toByteArray()) : normalizeUnicode(line.toString());
  }

  private static Text normalizeAscii(byte[] bytes) throws CharacterCodingException {
    int length = 0;
    for (byte original : bytes) {
      byte mapped = ASCII[original];
      bytes[length] = mapped;
      length += mapped < 0 ? 0 : 1;
    }
    return Text.fromUtf8(bytes, 0, length);
  }

  private static Text normalizeUnicode(String line) {
    String lower = line.toLowerCase(Locale.ROOT);
    StringBuilder kept = new StringBuilder(lower.length());
    for (int i = 0; i < lower.length(); ) {
      int codePoint = lower.codePointAt(i);
      i += Character.charCount(codePoint);
      if (!isPunctuation(codePoint)) {
        kept.appendCodePoint(codePoint);
      }
    }
    return Text.of(kept.toString());
  }

  private static boolean isPunctuation(int codePoint) {
    return codePoint < 128
        ? codePoint > ' ' && codePoint < 127 && !Character.isLetterOrDigit(codePoint)
        : (PUNCTUATION_TYPES & (1 << Character.getType(codePoint))) != 0;
  }
}
