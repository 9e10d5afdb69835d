package dev.weir.streaming.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.Text;
import dev.weir.streaming.Sources;
import dev.weir.streaming.connector.Source;
import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** Sources that cannot be read twice, with no network behind them. */
final class Streams {
  private Streams() {}

  static Source<Text> of(String text) {
    return of(text.getBytes(UTF_8));
  }

  static Source<Text> of(byte[] bytes) {
    return of(new ByteArrayInputStream(bytes));
  }

  static Source<Text> of(InputStream in) {
    return Sources.stream("the pipe", () -> in, Text::fromUtf8);
  }
}
