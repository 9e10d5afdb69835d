package dev.weir.connectors.kafka;

import dev.weir.connectors.kafka.internal.ClientSettings;
import dev.weir.streaming.InvalidJobException;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.OutputFormat;
import java.util.List;
import java.util.stream.Stream;

/** Makes Kafka sources and sinks. */
public final class Kafka {
  private Kafka() {}

  /**
   * Reads the values of committed records, from the earliest. Records without a value are passed
   * over.
   *
   * @param brokers {@code host:port} of one or more brokers, separated by commas
   * @param topics one or more topics, separated by commas; they must exist
   */
  public static <T> KafkaSource<T> source(String brokers, String topics, InputFormat<T> format) {
    List<String> names =
        Stream.of(topics.split(",", -1)).map(Kafka::checkedTopic).distinct().toList();
    return new KafkaSource<>(ClientSettings.of(brokers), names, format, StartAt.earliest());
  }

  /**
   * Writes each record as a value, in transactions. A reader with {@code isolation.level} set to
   * {@code read_committed} sees each once.
   *
   * @param brokers {@code host:port} of one or more brokers, separated by commas
   * @param topic made by the broker if it is missing and the broker's settings allow that
   */
  public static <T> KafkaSink<T> sink(String brokers, String topic, OutputFormat<T> format) {
    return new KafkaSink<>(ClientSettings.of(brokers), checkedTopic(topic), format, null);
  }

  private static String checkedTopic(String topic) {
    String name = topic.strip();
    if (!name.matches("[A-Za-z0-9._-]{1,249}")) {
      throw new InvalidJobException(
          "\"%s\" is not the name of a topic. Those are made of letters, digits, dots, dashes and underscores."
              .formatted(name));
    }
    return name;
  }
}
