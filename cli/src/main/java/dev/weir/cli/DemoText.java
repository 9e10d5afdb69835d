package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Random;

/** The demo's input: lines of a built-in text, a few at a time and for ever. */
final class DemoText extends InputStream {
  private static final long PAUSE_MILLIS = 200;
  private static final int LINES_AT_A_TIME = 12;

  private final List<String> lines;
  private final Random random = new Random();
  private InputStream ready = InputStream.nullInputStream();

  private DemoText(List<String> lines) {
    this.lines = lines;
  }

  /** Opens the endless stream, or with {@code once} the text as it is. */
  static InputStream open(boolean once) throws IOException {
    InputStream text = requireNonNull(DemoText.class.getResourceAsStream("demo.txt"));
    if (once) {
      return text;
    }
    try (text) {
      return new DemoText(new String(text.readAllBytes(), UTF_8).lines().toList());
    }
  }

  @Override
  public int read() throws IOException {
    return next().read();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return next().read(into, offset, length);
  }

  private InputStream next() throws IOException {
    if (ready.available() == 0) {
      try {
        Thread.sleep(PAUSE_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
      StringBuilder text = new StringBuilder();
      random
          .ints(LINES_AT_A_TIME, 0, lines.size())
          .forEach(line -> text.append(lines.get(line)).append('\n'));
      ready = new ByteArrayInputStream(text.toString().getBytes(UTF_8));
    }
    return ready;
  }
}
