package dev.weir.cli;

import dev.weir.batch.Text;
import dev.weir.batch.WeirException;
import dev.weir.connectors.kafka.StartAt;
import dev.weir.streaming.InvalidJobException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for Kafka sources and sinks. Client settings may be secret, and are never shown. */
final class KafkaOptions {
  /** As a number of milliseconds, this is in 1973; a smaller one was probably meant as seconds. */
  private static final long EPOCH_MILLIS_MIN = 100_000_000_000L;

  @Option(
      names = "--from",
      paramLabel = "START",
      description =
          "Where to start in a topic: earliest (the default), latest, a time, or group:ID. A checkpoint wins over it.")
  @Nullable String from;

  @Option(
      names = "-X",
      paramLabel = "KEY=VALUE",
      description = "A setting of the Kafka client; may repeat.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = "--kafka-config",
      paramLabel = "FILE",
      description = "A properties file of such settings.")
  @Nullable Path file;

  private @Nullable Map<String, String> merged;

  Map<String, String> clientSettings() {
    if (merged == null) {
      merged = file == null ? new HashMap<>() : load(file);
      for (String setting : settings) {
        String[] parts = setting.split("=", 2);
        if (parts.length < 2) {
          throw new InvalidJobException("-X needs KEY=VALUE, as in -X security.protocol=SSL.");
        }
        merged.put(parts[0].strip(), parts[1]);
      }
    }
    return merged;
  }

  private static Map<String, String> load(Path file) {
    Properties properties = new Properties();
    try {
      byte[] bytes = Files.readAllBytes(file);
      properties.load(new StringReader(Text.fromUtf8(bytes, 0, bytes.length).toString()));
    } catch (IOException | IllegalArgumentException e) {
      String reason =
          e instanceof NoSuchFileException
              ? "there is no such file"
              : "it is not a readable properties file in UTF-8";
      throw new WeirException("Cannot read --kafka-config " + file + ": " + reason + ".", e);
    }
    Map<String, String> settings = new HashMap<>();
    properties.stringPropertyNames().forEach(key -> settings.put(key, properties.getProperty(key)));
    return settings;
  }

  StartAt start() {
    String typed = from == null ? "earliest" : from.strip();
    if (typed.equalsIgnoreCase("earliest")) {
      return StartAt.earliest();
    }
    if (typed.equalsIgnoreCase("latest")) {
      return StartAt.latest();
    }
    return typed.matches("group:.+")
        ? StartAt.group(typed.substring("group:".length()))
        : StartAt.time(time(typed));
  }

  private static Instant time(String typed) {
    if (typed.matches("\\d{1,18}")
        && (Long.parseLong(typed) >= EPOCH_MILLIS_MIN || typed.equals("0"))) {
      return Instant.ofEpochMilli(Long.parseLong(typed));
    }
    String iso = typed.replace(' ', 'T');
    try {
      String dateTime = iso.matches("[\\d-]+") ? iso + "T00:00" : iso;
      return OffsetDateTime.parse(dateTime.matches(".*[Tt].*[Zz+-].*") ? dateTime : dateTime + "Z")
          .toInstant();
    } catch (DateTimeParseException e) {
      throw new InvalidJobException(
          "--from does not understand '%s'. Give earliest, latest, group:ID, a time such as 2027-01-05T12:00:00Z, or epoch milliseconds."
              .formatted(typed));
    }
  }
}
