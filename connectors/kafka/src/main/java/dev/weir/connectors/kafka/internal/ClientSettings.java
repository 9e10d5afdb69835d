package dev.weir.connectors.kafka.internal;

import dev.weir.batch.WeirException;
import dev.weir.streaming.InvalidJobException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes Kafka clients from three layers of settings: Weir's defaults, then the user's, then those
 * that the guarantees rest on. The user's may hold secrets, so they are never shown.
 */
public final class ClientSettings implements Serializable {
  private static final Logger LOG = LoggerFactory.getLogger(ClientSettings.class);
  private static final int TIMEOUT_MILLIS = 10_000;
  private static final Pattern BROKERS =
      Pattern.compile("[^\\s,/@]+:\\d{1,5}(\\s*,\\s*[^\\s,/@]+:\\d{1,5})*");
  private static final Pattern SECRET_KEY =
      Pattern.compile("(?i).*(password|secret|jaas|token|\\.key$|user\\.info).*");

  private static final Map<String, String> FIXED =
      Map.of(
          "isolation.level", "read_committed",
          "enable.auto.commit", "false",
          "auto.offset.reset", "none",
          "enable.idempotence", "true",
          "acks", "all");

  /** Settings that differ from client to client. */
  private static final Set<String> OWN =
      Set.of("bootstrap.servers", "group.id", "transactional.id", "allow.auto.create.topics");

  private final String brokers;
  private final Map<String, String> user;

  private ClientSettings(String brokers, Map<String, String> user) {
    this.brokers = brokers;
    this.user = user;
  }

  public static ClientSettings of(String brokers) {
    if (!BROKERS.matcher(brokers).matches()) {
      throw new InvalidJobException(
          "Give Kafka's brokers as host:port, as in localhost:9092, and any credentials in --kafka-config.");
    }
    return new ClientSettings(brokers, Map.of());
  }

  public ClientSettings with(Map<String, String> more) {
    Map<String, String> merged = new HashMap<>(user);
    more.forEach(
        (key, value) -> {
          if (!FIXED.containsKey(key) && !OWN.contains(key)) {
            merged.put(key, value);
            warnIfUnknown(key, value);
          } else if (!value.equals(key.equals("bootstrap.servers") ? brokers : FIXED.get(key))) {
            LOG.warn("The Kafka setting {} is left out, since Weir sets it itself.", key);
          }
        });
    return new ClientSettings(brokers, Map.copyOf(merged));
  }

  private static void warnIfUnknown(String key, String value) {
    boolean known =
        ConsumerConfig.configNames().contains(key)
            || ProducerConfig.configNames().contains(key)
            || AdminClientConfig.configNames().contains(key)
            || key.startsWith("config.providers.");
    // A line of a secret that has lost its backslash reads as a key, mostly without a value.
    if (!known && !value.isEmpty() && key.matches("[a-z0-9]+(\\.[a-z0-9]+)+")) {
      LOG.warn("Kafka's clients have no setting {}. Check its spelling.", key);
    }
  }

  String brokers() {
    return brokers;
  }

  Admin newAdmin() throws IOException {
    return create(
        () ->
            Admin.create(
                layered(
                    Map.of(
                        "default.api.timeout.ms",
                        timeout(),
                        "request.timeout.ms",
                        adminRequestTimeout()),
                    Map.of())));
  }

  /** Returns after how long Kafka counts as away. A client must have accepted the settings. */
  long timeoutMillis() {
    return Long.parseLong(timeout().strip());
  }

  /** The client refuses a limit for a whole call that is below its limit for one request. */
  private String timeout() {
    return user.getOrDefault("request.timeout.ms", Integer.toString(TIMEOUT_MILLIS));
  }

  /** For the same reason, a limit that the user has set for a call lowers that for a request. */
  private String adminRequestTimeout() {
    String call = user.getOrDefault("default.api.timeout.ms", "").strip();
    return Integer.toString(
        call.matches("\\d{1,9}")
            ? Math.min(TIMEOUT_MILLIS, Integer.parseInt(call))
            : TIMEOUT_MILLIS);
  }

  KafkaConsumer<ByteBuffer, ByteBuffer> newReader(int fetchBytes, PollLimit values)
      throws IOException {
    return newConsumer(
        Map.of(
            "max.poll.records",
            "5000",
            "fetch.max.bytes",
            Integer.toString(fetchBytes),
            "max.partition.fetch.bytes",
            Integer.toString(Math.min(fetchBytes, 2 << 20)),
            "receive.buffer.bytes",
            "-1"),
        Map.of("allow.auto.create.topics", "false"),
        values);
  }

  KafkaConsumer<ByteBuffer, ByteBuffer> newMarkerReader(String group) throws IOException {
    return newConsumer(
        Map.of("default.api.timeout.ms", timeout()),
        Map.of("group.id", group),
        new ByteBufferDeserializer());
  }

  private KafkaConsumer<ByteBuffer, ByteBuffer> newConsumer(
      Map<String, String> defaults, Map<String, String> own, ByteBufferDeserializer values)
      throws IOException {
    return create(
        () -> new KafkaConsumer<>(layered(defaults, own), new ByteBufferDeserializer(), values));
  }

  KafkaProducer<byte[], byte[]> newProducer(String transactionalId) throws IOException {
    Map<String, String> defaults =
        Map.of("batch.size", Integer.toString(128 << 10), "max.block.ms", timeout());
    return create(
        () ->
            new KafkaProducer<>(
                layered(defaults, Map.of("transactional.id", transactionalId)),
                new ByteArraySerializer(),
                new ByteArraySerializer()));
  }

  private Map<String, Object> layered(Map<String, String> defaults, Map<String, String> own) {
    Map<String, Object> all = new HashMap<>(defaults);
    // A transaction that follows another at once is often told to retry.
    all.put("retry.backoff.ms", "5");
    all.put("enable.metrics.push", "false");
    all.put("metric.reporters", "");
    all.putAll(user);
    all.putAll(FIXED);
    all.put("bootstrap.servers", brokers);
    all.putAll(own);
    return all;
  }

  private <T> T create(Supplier<T> client) throws IOException {
    try {
      return client.get();
    } catch (KafkaException e) {
      // This may pass: the name of a container goes away while it restarts.
      if (Failures.reason(e).startsWith("No resolvable bootstrap urls")) {
        throw new IOException(
            "The host of Kafka at %s is unknown. Check its name".formatted(brokers), e);
      }
      // Without the cause, whose message may quote a secret.
      throw new WeirException(
          "Cannot set up a client for Kafka at %s: %s. Check the address and the client settings."
              .formatted(brokers, withoutSecrets(Failures.reason(e))));
    }
  }

  private String withoutSecrets(String message) {
    String safe = message;
    for (Map.Entry<String, String> setting : user.entrySet()) {
      if (SECRET_KEY.matcher(setting.getKey()).matches()) {
        for (String word : setting.getValue().split("[^\\p{L}\\p{N}]+", -1)) {
          safe =
              word.isEmpty()
                  ? safe
                  : safe.replaceAll("(?<![\\p{L}\\p{N}])" + word + "(?![\\p{L}\\p{N}])", "***");
        }
      }
    }
    return safe;
  }
}
