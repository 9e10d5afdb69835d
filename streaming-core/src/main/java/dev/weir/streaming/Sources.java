package dev.weir.streaming;

import dev.weir.batch.internal.files.LocalStorage;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.Source;
import dev.weir.streaming.internal.file.FileSource;
import dev.weir.streaming.internal.receive.ListenReceiver;
import dev.weir.streaming.internal.receive.ReceivedSource;
import dev.weir.streaming.internal.receive.SocketReceiver;
import dev.weir.streaming.internal.receive.StreamReceiver;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.Callable;

/** The sources that need nothing but the JDK. Each record is a line of at most 16 MiB. */
public final class Sources {
  private Sources() {}

  /**
   * Reads a file, or the files that a glob matches at the start, in name order; {@code .gz} files
   * are unpacked. With a checkpoint, a later run reads only new files and appended lines.
   */
  public static <T> Source<T> files(String pattern, InputFormat<T> format) {
    return files(List.of(pattern), format);
  }

  /** Reads several files or globs in the order given; a file that is named twice is read once. */
  public static <T> Source<T> files(List<String> patterns, InputFormat<T> format) {
    return new FileSource<>(new LocalStorage(), List.copyOf(patterns), format);
  }

  /**
   * Connects to a TCP server, and connects again whenever it is not there or hangs up. In a job
   * that runs until the end, the source ends when the server hangs up.
   */
  public static <T> Source<T> socket(String host, int port, InputFormat<T> format) {
    return new ReceivedSource<>(
        "socket", false, untilEnd -> new SocketReceiver(host, port, untilEnd), format);
  }

  /**
   * Listens for TCP clients. In a job that runs until the end, the source ends when clients have
   * come and all have gone.
   */
  public static <T> Source<T> listen(String host, int port, InputFormat<T> format) {
    return new ReceivedSource<>(
        "listen", false, untilEnd -> new ListenReceiver(host, port, untilEnd), format);
  }

  /** Reads standard input to its end. */
  public static <T> Source<T> standardInput(InputFormat<T> format) {
    return stream("standard input", () -> System.in, format);
  }

  /**
   * Reads a stream that cannot be read twice, such as a named pipe, to its end.
   *
   * @param description names the stream in messages
   * @param opener opens the stream, once the job has started
   */
  public static <T> Source<T> stream(
      String description, Callable<InputStream> opener, InputFormat<T> format) {
    return new ReceivedSource<>(
        "stream", true, untilEnd -> new StreamReceiver(description, opener), format);
  }
}
