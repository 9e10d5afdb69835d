package dev.weir.connectors;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.Text;
import dev.weir.batch.function.Function;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.OutputFormat;

/** The built-in formats, for any source or sink. */
public final class Formats {
  private Formats() {}

  /** Reads each record as a {@link Text}, without copying it. This is the fastest way to read. */
  public static InputFormat<Text> text() {
    return Text::fromUtf8;
  }

  /** Reads each record as a string. */
  public static InputFormat<String> string() {
    return (bytes, offset, length) -> Text.fromUtf8(bytes, offset, length).toString();
  }

  /** Writes the {@code toString()} of what {@code part} returns for each record, in UTF-8. */
  public static <T> OutputFormat<T> text(Function<? super T, ?> part) {
    requireNonNull(part, "part");
    return (record, out) -> out.print(part.call(record));
  }
}
