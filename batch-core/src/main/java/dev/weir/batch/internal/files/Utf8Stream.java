package dev.weir.batch.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.io.ByteOutput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;

/**
 * Text in another encoding, read as UTF-8. Bytes that are not valid in that encoding come out as
 * bytes that are not valid UTF-8, so that whoever reads the lines can say which line is bad.
 */
public final class Utf8Stream extends InputStream {
  /** A noncharacter, which no text holds. */
  private static final String INVALID = "\uFFFF";

  private final Reader reader;
  private final char[] chars = new char[8192];
  private ByteArrayInputStream ready = new ByteArrayInputStream(new byte[0]);

  private Utf8Stream(InputStream in, Charset encoding) {
    reader =
        new InputStreamReader(
            in,
            encoding
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(INVALID));
  }

  public static InputStream of(InputStream in, Charset encoding) {
    return encoding.equals(UTF_8) ? in : new Utf8Stream(in, encoding);
  }

  @Override
  public int read() throws IOException {
    return fill() ? ready.read() : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return fill() ? ready.read(into, offset, length) : -1;
  }

  private boolean fill() throws IOException {
    while (ready.available() == 0) {
      int count = reader.read(chars);
      if (count < 0) {
        return false;
      }
      ByteOutput utf8 = new ByteOutput();
      String[] valid = new String(chars, 0, count).split(INVALID, -1);
      utf8.print(valid[0]);
      for (int i = 1; i < valid.length; i++) {
        utf8.writeByte(0xFF).print(valid[i]);
      }
      ready = new ByteArrayInputStream(utf8.array(), 0, utf8.size());
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
