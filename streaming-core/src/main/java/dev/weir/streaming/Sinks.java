package dev.weir.streaming;

import dev.weir.batch.internal.files.LocalStorage;
import dev.weir.batch.io.ByteInput;
import dev.weir.streaming.connector.OutputFormat;
import dev.weir.streaming.connector.Sink;
import dev.weir.streaming.internal.sink.DisplaySink;
import dev.weir.streaming.internal.sink.FolderSink;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** The sinks that need nothing but the JDK. */
public final class Sinks {
  private static final Duration ROLL_AGE = Duration.ofSeconds(10);
  private static final long ROLL_BYTES = 128 << 20;

  private Sinks() {}

  /**
   * Writes a line for each record to {@code part-*} files in a folder, exactly once. A file appears
   * whole: when it is ten seconds old or 128 MiB long, and when the job stops. Name order is the
   * order of writing, and all else in the folder starts with a dot.
   */
  public static <T> Sink<T> folder(String path, OutputFormat<T> format) {
    return new FolderSink<>(new LocalStorage(), path, format, ROLL_AGE.toMillis(), ROLL_BYTES);
  }

  /**
   * Prints a line for each record to standard output. After a crash, a batch may be printed again.
   */
  public static <T> Sink<T> console(OutputFormat<T> format) {
    return display("console", format, DisplaySink::printLines);
  }

  /**
   * Shows committed records to people. It needs no checkpoint; after a crash it may get a batch
   * again.
   *
   * @param name tells this sink from the job's others
   * @param screen gets the encoded records in order, a batch or a part of one at a time
   */
  public static <T> Sink<T> display(
      String name, OutputFormat<T> format, Consumer<List<ByteInput>> screen) {
    return new DisplaySink<>(name, format, screen);
  }
}
