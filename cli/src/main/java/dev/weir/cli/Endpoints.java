package dev.weir.cli;

import dev.weir.batch.function.Function;
import dev.weir.connectors.kafka.Kafka;
import dev.weir.streaming.InvalidJobException;
import dev.weir.streaming.Sinks;
import dev.weir.streaming.Sources;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.OutputFormat;
import dev.weir.streaming.connector.Sink;
import dev.weir.streaming.connector.Source;
import java.io.File;
import java.io.FileInputStream;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the SOURCE and SINK of a command line into sources and sinks. */
final class Endpoints {
  static final String STANDARD_STREAM = "-";

  private static final Pattern URL_FORM = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*)://(.*)");
  private static final Pattern KAFKA = Pattern.compile("(?i)kafka://([^/]+)/([^/]+)/?");
  private static final Pattern HOST_AND_PORT = Pattern.compile("\\[?([^/@\\[\\]]+)]?:(\\d{1,5})/?");
  private static final int PORT_MAX = 65535;

  private Endpoints() {}

  static <T> Source<T> source(List<String> words, InputFormat<T> format, KafkaOptions kafka) {
    // A shell turns a glob without quotes into many words.
    if (words.size() > 1 && !words.stream().allMatch(Endpoints::isFile)) {
      throw new InvalidJobException("Give one SOURCE, or several files.");
    }
    String typed = words.get(0);
    String scheme = schemeOf(typed);
    if (kafka.from != null && !scheme.equals("kafka")) {
      throw new InvalidJobException("--from is for kafka:// sources only. Leave it out.");
    }
    return switch (scheme) {
      case "" -> isFile(typed) ? Sources.files(words, format) : pipe(typed, format);
      case "kafka" -> {
        Matcher url = kafkaUrl(typed);
        yield Kafka.source(url.group(1), url.group(2), format)
            .from(kafka.start())
            .config(kafka.clientSettings());
      }
      case "socket", "listen" ->
          tcp(scheme, typed.substring(scheme.length() + "://".length()), format);
      default ->
          throw new InvalidJobException(
              "Weir cannot read from %s://. Give a file, a glob, -, kafka://, socket:// or listen://."
                  .formatted(scheme));
    };
  }

  private static boolean isFile(String typed) {
    File file = new File(typed);
    boolean isPipe =
        typed.equals(STANDARD_STREAM) || (file.exists() && !file.isFile() && !file.isDirectory());
    return !isPipe && schemeOf(typed).isEmpty();
  }

  private static <T> Source<T> pipe(String path, InputFormat<T> format) {
    return path.equals(STANDARD_STREAM)
        ? Sources.standardInput(format)
        : Sources.stream(path, () -> new FileInputStream(path), format);
  }

  private static <T> Source<T> tcp(String scheme, String address, InputFormat<T> format) {
    Matcher parts = HOST_AND_PORT.matcher(address);
    int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
    if (port < 1 || port > PORT_MAX) {
      throw new InvalidJobException(
          "Give a host and a port from 1 to 65535, as in %s://localhost:9999.".formatted(scheme));
    }
    return scheme.equals("socket")
        ? Sources.socket(parts.group(1), port, format)
        : Sources.listen(parts.group(1), port, format);
  }

  /**
   * Returns a folder or Kafka sink.
   *
   * @param line a record as a line of a file
   * @param key its key in a topic
   * @param value its value in a topic
   */
  static <T> Sink<T> sink(
      String typed,
      OutputFormat<T> line,
      Function<T, ?> key,
      OutputFormat<T> value,
      KafkaOptions kafka) {
    String scheme = typed.startsWith("jdbc:") ? "jdbc" : schemeOf(typed);
    if (scheme.equals("kafka") || typed.startsWith("kafka:")) {
      Matcher url = kafkaUrl(typed);
      return Kafka.sink(url.group(1), url.group(2), value).key(key).config(kafka.clientSettings());
    }
    if (!scheme.isEmpty() || typed.isBlank()) {
      throw new InvalidJobException(
          "Weir cannot write there. Give --to a folder, kafka://host:port/topic or -.");
    }
    return Sinks.folder(typed, line);
  }

  static void refuseLoop(String source, String sink) {
    Matcher from = KAFKA.matcher(source);
    Matcher to = KAFKA.matcher(sink);
    if (from.matches()
        && to.matches()
        && from.group(1).equalsIgnoreCase(to.group(1))
        && List.of(from.group(2).split(",", -1)).contains(to.group(2))) {
      throw new InvalidJobException(
          "The job would read its own output from \"%s\". Write to another topic."
              .formatted(to.group(2)));
    }
  }

  /** Returns the name by which a checkpoint knows a sink, without needing its settings. */
  static String sinkName(String typed) {
    Matcher url = KAFKA.matcher(typed);
    OutputFormat<Object> unused = (record, out) -> {};
    return (url.matches()
            ? Kafka.sink(url.group(1), url.group(2), unused)
            : Sinks.folder(typed, unused))
        .name();
  }

  private static String schemeOf(String typed) {
    Matcher url = URL_FORM.matcher(typed);
    return url.matches() ? url.group(1).toLowerCase(Locale.ROOT) : "";
  }

  private static Matcher kafkaUrl(String typed) {
    Matcher url = KAFKA.matcher(typed);
    if (!url.matches()) {
      throw new InvalidJobException(
          "Give a topic as kafka://host:port/topic, as in kafka://localhost:9092/lines.");
    }
    return url;
  }
}
