package dev.weir.connectors.kafka.internal;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import dev.weir.batch.WeirException;
import dev.weir.connectors.kafka.StartAt;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Asks the brokers about topics and offsets, on a connection of its own that no fetch holds up. */
final class Cluster implements AutoCloseable {
  /** A broker learns of a new topic a moment after its maker is answered. */
  private static final int MISSING_TOPIC_TRIES = 5;

  private static final long MISSING_TOPIC_PAUSE_MILLIS = 150;

  private final ClientSettings settings;
  private final Admin admin;

  Cluster(ClientSettings settings) throws IOException {
    this.settings = settings;
    this.admin = settings.newAdmin();
  }

  Future<Map<String, TopicDescription>> startDescribing(List<String> topics) {
    return admin.describeTopics(topics).allTopicNames();
  }

  /** Describes topics, and refuses one that is not there. */
  List<TopicDescription> describe(List<String> topics) throws IOException, InterruptedException {
    for (int tries = 1; ; tries++) {
      List<TopicDescription> found = new ArrayList<>();
      Map<String, ? extends Future<TopicDescription>> replies =
          admin.describeTopics(topics).topicNameValues();
      try {
        for (String topic : topics) {
          found.add(requireNonNull(replies.get(topic)).get());
        }
        return found;
      } catch (ExecutionException e) {
        if (!Failures.isCausedBy(e, UnknownTopicOrPartitionException.class)) {
          throw Failures.passing(e, settings);
        }
        if (tries == MISSING_TOPIC_TRIES) {
          throw new WeirException(
              "Kafka at %s has no topic \"%s\". Check its name, or create it."
                  .formatted(settings.brokers(), topics.get(found.size())),
              e);
        }
        Thread.sleep(MISSING_TOPIC_PAUSE_MILLIS);
      }
    }
  }

  /** Returns the offset in each partition at which a reader of committed records starts. */
  Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, StartAt start)
      throws IOException, InterruptedException {
    if (partitions.isEmpty()) {
      return Map.of();
    }
    if (start instanceof StartAt.Earliest) {
      return offsets(partitions, OffsetSpec.earliest(), READ_COMMITTED);
    }
    if (start instanceof StartAt.Group group) {
      return groupOffsets(partitions, group.id());
    }
    // The end is asked for first, so that a record that comes in between is not skipped.
    Map<TopicPartition, Long> offsets = offsets(partitions, OffsetSpec.latest(), READ_COMMITTED);
    if (start instanceof StartAt.Time time) {
      offsets.putAll(
          offsets(
              partitions,
              OffsetSpec.forTimestamp(Math.max(0, time.time().toEpochMilli())),
              READ_COMMITTED));
    }
    return offsets;
  }

  private Map<TopicPartition, Long> offsets(
      Collection<TopicPartition> partitions, OffsetSpec spec, IsolationLevel level)
      throws IOException, InterruptedException {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    partitions.forEach(partition -> request.put(partition, spec));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    await(admin.listOffsets(request, new ListOffsetsOptions(level)).all())
        .forEach((partition, found) -> offsets.put(partition, found.offset()));
    offsets.values().removeIf(offset -> offset < 0);
    return offsets;
  }

  private Map<TopicPartition, Long> groupOffsets(
      Collection<TopicPartition> partitions, String group)
      throws IOException, InterruptedException {
    Map<TopicPartition, Long> committed = new HashMap<>();
    await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
        .forEach(
            (partition, found) -> {
              if (found != null && partitions.contains(partition)) {
                committed.put(partition, found.offset());
              }
            });
    if (committed.isEmpty()) {
      throw new WeirException(
          "The consumer group \"%s\" has no offsets in these topics. Check its name, or choose another --from."
              .formatted(group));
    }
    Map<TopicPartition, Long> offsets = offsets(partitions, StartAt.earliest());
    Map<TopicPartition, Long> ends =
        offsets(committed.keySet(), OffsetSpec.latest(), READ_UNCOMMITTED);
    committed.forEach(
        (partition, offset) -> {
          if (offset < offsets.getOrDefault(partition, 0L)
              || offset > ends.getOrDefault(partition, offset)) {
            throw new WeirException(
                "The consumer group \"%s\" stands at offset %d, which partition %d of the topic \"%s\" does not hold. Choose another --from."
                    .formatted(group, offset, partition.partition(), partition.topic()));
          }
        });
    offsets.putAll(committed);
    return offsets;
  }

  <T> T await(Future<T> reply) throws IOException, InterruptedException {
    try {
      return reply.get();
    } catch (ExecutionException e) {
      throw Failures.passing(e, settings);
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
