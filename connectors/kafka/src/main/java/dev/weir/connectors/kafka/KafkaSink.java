package dev.weir.connectors.kafka;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.function.Function;
import dev.weir.connectors.kafka.internal.ClientSettings;
import dev.weir.connectors.kafka.internal.StagedRecords;
import dev.weir.connectors.kafka.internal.TransactionalWriter;
import dev.weir.streaming.connector.OutputFormat;
import dev.weir.streaming.connector.Sink;
import dev.weir.streaming.connector.SinkWriter;
import dev.weir.streaming.connector.WriterId;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A topic to write, made by {@link Kafka#sink}. It is immutable: each method returns a changed
 * copy.
 */
public final class KafkaSink<T> implements Sink<T> {
  private final ClientSettings settings;
  private final String topic;
  private final OutputFormat<T> value;
  private final @Nullable Function<? super T, ?> key;

  KafkaSink(
      ClientSettings settings,
      String topic,
      OutputFormat<T> value,
      @Nullable Function<? super T, ?> key) {
    this.settings = settings;
    this.topic = topic;
    this.value = requireNonNull(value, "format");
    this.key = key;
  }

  /**
   * Gives each record a key: a byte array as it is, null as no key, and anything else as its text.
   */
  public KafkaSink<T> key(Function<? super T, ?> key) {
    return new KafkaSink<>(settings, topic, value, requireNonNull(key, "key"));
  }

  /**
   * Adds settings of the Kafka client, such as for TLS. Those that exactly-once rests on stay as
   * they are.
   */
  public KafkaSink<T> config(Map<String, String> more) {
    return new KafkaSink<>(settings.with(more), topic, value, key);
  }

  /** Adds one setting of the Kafka client. */
  public KafkaSink<T> config(String key, String value) {
    return config(Map.of(key, value));
  }

  /**
   * Returns {@code kafka:} and the topic. It leaves out the brokers, whose addresses may change.
   */
  @Override
  public String name() {
    return "kafka:" + topic;
  }

  @Override
  public OutputFormat<T> format() {
    return new StagedRecords<>(key, value);
  }

  @Override
  public SinkWriter open(WriterId id) throws IOException {
    return TransactionalWriter.open(settings, topic, id);
  }
}
