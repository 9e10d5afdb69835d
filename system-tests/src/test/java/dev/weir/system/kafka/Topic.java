package dev.weir.system.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.connectors.Formats;
import dev.weir.connectors.kafka.Kafka;
import dev.weir.connectors.kafka.KafkaSink;
import dev.weir.connectors.kafka.KafkaSource;
import dev.weir.system.Patience;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** A topic, handled through Kafka's own clients and none of Weir's code. */
final class Topic {
  final String name;
  private final Cluster cluster;
  private int partitionCount;

  Topic(Cluster cluster, String name) {
    this.cluster = cluster;
    this.name = name;
  }

  String url() {
    return urlAt(cluster.address());
  }

  String urlAt(String address) {
    return "kafka://" + address + "/" + name;
  }

  KafkaSource<String> source() {
    return Kafka.source(cluster.address(), name, Formats.string());
  }

  KafkaSink<String> sink() {
    return sinkAt(cluster.address());
  }

  KafkaSink<String> sinkAt(String address) {
    return Kafka.sink(address, name, Formats.text(line -> line));
  }

  void create(int partitions, Map<String, String> settings) throws Exception {
    NewTopic topic = new NewTopic(name, partitions, (short) 1).configs(settings);
    cluster.admin.createTopics(List.of(topic)).all().get();
    awaitPartitions(partitions);
  }

  void growTo(int partitions) throws Exception {
    cluster.admin.createPartitions(Map.of(name, NewPartitions.increaseTo(partitions))).all().get();
    awaitPartitions(partitions);
  }

  void awaitPartitions(int partitions) throws Exception {
    partitionCount = partitions;
    Patience.await("the partitions of " + name, () -> partitionsAtBroker() == partitions);
    // This waits for their leader.
    ends(IsolationLevel.READ_UNCOMMITTED);
  }

  void delete() throws Exception {
    cluster.admin.deleteTopics(List.of(name)).all().get();
    Patience.await("the end of " + name, () -> !exists());
  }

  boolean exists() throws Exception {
    return partitionsAtBroker() > 0;
  }

  private int partitionsAtBroker() throws Exception {
    try {
      return cluster
          .admin
          .describeTopics(List.of(name))
          .allTopicNames()
          .get()
          .get(name)
          .partitions()
          .size();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnknownTopicOrPartitionException) {
        return 0;
      }
      throw e;
    }
  }

  TopicPartition partition(int index) {
    return new TopicPartition(name, index);
  }

  ProducerRecord<byte[], byte[]> record(int partition, String value) {
    return new ProducerRecord<>(
        name, partition, null, value == null ? null : value.getBytes(UTF_8));
  }

  void send(int partition, String... values) throws Exception {
    send(cluster.producer, Stream.of(values).map(value -> record(partition, value)).toList());
  }

  /** Deals the values out to all partitions. */
  void spread(List<String> values) throws Exception {
    send(
        cluster.producer,
        IntStream.range(0, values.size())
            .mapToObj(i -> record(i % partitionCount, values.get(i)))
            .toList());
  }

  static void send(
      KafkaProducer<byte[], byte[]> producer, List<ProducerRecord<byte[], byte[]>> records)
      throws Exception {
    List<? extends Future<?>> sent = records.stream().map(producer::send).toList();
    producer.flush();
    for (Future<?> reply : sent) {
      reply.get();
    }
  }

  void dropBefore(int partition, long offset) throws Exception {
    cluster
        .admin
        .deleteRecords(Map.of(partition(partition), RecordsToDelete.beforeOffset(offset)))
        .all()
        .get();
  }

  /** Returns how many offsets are taken, by anything at all. */
  long offsetsTaken() throws Exception {
    return ends(IsolationLevel.READ_UNCOMMITTED).values().stream().mapToLong(end -> end).sum();
  }

  boolean hasOpenTransaction() throws Exception {
    return !ends(IsolationLevel.READ_COMMITTED).equals(ends(IsolationLevel.READ_UNCOMMITTED));
  }

  /** A producer hears that its transaction has ended a moment before the topic does. */
  void awaitTransactionsEnded() throws Exception {
    Patience.await("the transactions in " + name + " to end", () -> !hasOpenTransaction());
  }

  private Map<TopicPartition, Long> ends(IsolationLevel level) throws Exception {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    IntStream.range(0, partitionCount).forEach(i -> request.put(partition(i), OffsetSpec.latest()));
    Map<TopicPartition, Long> ends = new HashMap<>();
    cluster
        .admin
        .listOffsets(request, new ListOffsetsOptions(level))
        .all()
        .get()
        .forEach((partition, end) -> ends.put(partition, end.offset()));
    return ends;
  }

  /** Returns the committed records, once every transaction that has begun has ended. */
  List<ConsumerRecord<String, String>> records() throws Exception {
    Map<TopicPartition, Long> ends = ends(IsolationLevel.READ_UNCOMMITTED);
    List<ConsumerRecord<String, String>> records = new ArrayList<>();
    try (KafkaConsumer<String, String> consumer = cluster.newConsumer()) {
      consumer.assign(ends.keySet());
      consumer.seekToBeginning(ends.keySet());
      Patience.await(
          "the end of " + name,
          () -> {
            for (boolean more = true; more; ) {
              int before = records.size();
              consumer.poll(Duration.ofMillis(5)).forEach(records::add);
              more = records.size() > before;
            }
            return ends.keySet().stream()
                .allMatch(part -> consumer.position(part) >= ends.get(part));
          });
    }
    return records;
  }

  List<String> values() throws Exception {
    return records().stream().map(ConsumerRecord::value).toList();
  }

  /** Returns the committed records as {@code key TAB value}, as a folder holds word counts. */
  List<String> lines() throws Exception {
    return records().stream().map(record -> record.key() + "\t" + record.value()).toList();
  }
}
