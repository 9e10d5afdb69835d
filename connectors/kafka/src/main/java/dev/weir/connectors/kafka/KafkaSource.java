package dev.weir.connectors.kafka;

import static java.util.Objects.requireNonNull;

import dev.weir.connectors.kafka.internal.ClientSettings;
import dev.weir.connectors.kafka.internal.TopicFeed;
import dev.weir.streaming.connector.Feed;
import dev.weir.streaming.connector.FeedContext;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.Source;
import java.util.List;
import java.util.Map;

/**
 * Topics to read, made by {@link Kafka#source}. It is immutable: each method returns a changed
 * copy.
 */
public final class KafkaSource<T> implements Source<T> {
  private final ClientSettings settings;
  private final List<String> topics;
  private final InputFormat<T> format;
  private final StartAt start;

  KafkaSource(ClientSettings settings, List<String> topics, InputFormat<T> format, StartAt start) {
    this.settings = settings;
    this.topics = topics;
    this.format = requireNonNull(format, "format");
    this.start = requireNonNull(start, "start");
  }

  /** Sets where to start. A checkpoint's positions win over it. */
  public KafkaSource<T> from(StartAt start) {
    return new KafkaSource<>(settings, topics, format, start);
  }

  /**
   * Adds settings of the Kafka client, such as for TLS. Those that exactly-once rests on stay as
   * they are.
   */
  public KafkaSource<T> config(Map<String, String> more) {
    return new KafkaSource<>(settings.with(more), topics, format, start);
  }

  /** Adds one setting of the Kafka client. */
  public KafkaSource<T> config(String key, String value) {
    return config(Map.of(key, value));
  }

  @Override
  public boolean ends() {
    return false;
  }

  @Override
  public Feed<T> open(FeedContext context) throws InterruptedException {
    return TopicFeed.open(settings, topics, format, start, context);
  }
}
