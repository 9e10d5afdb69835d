package dev.weir.system.kafka;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The broker that all tests share, and the tests' own clients of it. */
final class Cluster implements AutoCloseable {
  final Broker broker;
  final Admin admin;
  final KafkaProducer<byte[], byte[]> producer;
  private final AtomicInteger topics = new AtomicInteger();

  private Cluster(Broker broker) {
    this.broker = broker;
    this.admin = Admin.create(clientSettings(Map.of()));
    // Sequence numbers would outlive a topic that is deleted and made again.
    this.producer =
        newProducer(
            Map.of("enable.idempotence", "false", "max.in.flight.requests.per.connection", "1"));
  }

  /** Gives tests the cluster: it starts for the first that asks, and goes after the last. */
  static final class Shared implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Cluster.class;
    }

    @Override
    public Cluster resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(Cluster.class, key -> start(), Cluster.class);
    }
  }

  private static Cluster start() {
    String kind = System.getProperty("weir.test.broker", EmbeddedBroker.class.getName());
    try {
      Cluster cluster =
          new Cluster(
              Class.forName(kind).asSubclass(Broker.class).getDeclaredConstructor().newInstance());
      cluster.awaitCoordinators();
      return cluster;
    } catch (Exception e) {
      throw new IllegalStateException("Cannot start " + kind, e);
    }
  }

  /** Their first answers are slow, which must not count against a job's timeouts. */
  void awaitCoordinators() throws ExecutionException, InterruptedException {
    admin.listConsumerGroupOffsets("nobody").all().get();
    newTransactionalProducer().close();
  }

  String address() {
    return broker.address();
  }

  /** Returns a topic that does not exist yet. */
  Topic missingTopic() {
    return new Topic(this, "topic-" + topics.incrementAndGet());
  }

  Topic newTopic(int partitions) throws Exception {
    return newTopic(partitions, Map.of());
  }

  Topic newTopic(int partitions, Map<String, String> settings) throws Exception {
    Topic topic = missingTopic();
    topic.create(partitions, settings);
    return topic;
  }

  KafkaProducer<byte[], byte[]> newProducer(Map<String, String> settings) {
    return new KafkaProducer<>(
        clientSettings(settings), new ByteArraySerializer(), new ByteArraySerializer());
  }

  KafkaProducer<byte[], byte[]> newTransactionalProducer() {
    KafkaProducer<byte[], byte[]> fresh =
        newProducer(
            Map.of(
                "transactional.id",
                "test-" + UUID.randomUUID(),
                "transaction.timeout.ms",
                "600000"));
    fresh.initTransactions();
    return fresh;
  }

  KafkaConsumer<String, String> newConsumer() {
    return new KafkaConsumer<>(
        clientSettings(Map.of("isolation.level", "read_committed", "fetch.max.wait.ms", "10")),
        new StringDeserializer(),
        new StringDeserializer());
  }

  private Map<String, Object> clientSettings(Map<String, String> own) {
    Map<String, Object> settings = new HashMap<>(own);
    settings.put("bootstrap.servers", address());
    settings.put("enable.metrics.push", "false");
    settings.put("metric.reporters", "");
    settings.put("retry.backoff.ms", "10");
    return settings;
  }

  @Override
  public void close() throws IOException {
    producer.close(Duration.ZERO);
    admin.close(Duration.ZERO);
    broker.discard();
  }
}
