package dev.weir.connectors.kafka.internal;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.WeirException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** A consumer, and the records that it has fetched and no batch has taken yet. */
final class PartitionFetcher implements AutoCloseable {
  /** One partition's progress in the current batch. */
  static final class Progress {
    final TopicSplit.Stretch stretch;
    long next;
    long records;
    long bytes;

    Progress(TopicSplit.Stretch stretch) {
      this.stretch = stretch;
      this.next = stretch.from().offset();
    }

    boolean hasEnded() {
      return next >= stretch.end();
    }
  }

  /**
   * Fetched records of one partition.
   *
   * @param nextOffset lies beyond the last record where aborted or control records follow
   */
  record Fetched(
      TopicPartition partition,
      List<ConsumerRecord<ByteBuffer, ByteBuffer>> records,
      long nextOffset) {}

  /**
   * The memory of one fetcher.
   *
   * @param fetchBytes for one reply of a broker
   * @param pollBytes for the records that are unpacked at once
   */
  record Limits(int fetchBytes, long pollBytes) implements Serializable {}

  private final ClientSettings settings;
  private final PollLimit pollLimit;
  private final KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
  final Map<TopicPartition, Progress> partitions = new LinkedHashMap<>();
  final Deque<Fetched> waiting = new ArrayDeque<>();

  PartitionFetcher(ClientSettings settings, Limits limits) {
    this.settings = settings;
    this.pollLimit = new PollLimit(limits.pollBytes());
    try {
      this.consumer = settings.newReader(limits.fetchBytes(), pollLimit);
    } catch (IOException e) {
      throw Failures.lasting(e);
    }
  }

  /** Starts a batch. It seeks only if it must, since that throws away what has been fetched. */
  void moveTo(List<TopicSplit.Stretch> stretches) {
    boolean inPlace =
        stretches.size() == partitions.size() && stretches.stream().allMatch(this::isAt);
    partitions.clear();
    stretches.forEach(stretch -> partitions.put(stretch.from().partition(), new Progress(stretch)));
    if (!inPlace) {
      waiting.clear();
      consumer.assign(partitions.keySet());
      consumer.resume(partitions.keySet());
      partitions.forEach((partition, progress) -> moveTo(partition, progress));
    }
  }

  private boolean isAt(TopicSplit.Stretch stretch) {
    Progress progress = partitions.get(stretch.from().partition());
    return progress != null
        && progress.next == stretch.from().offset()
        && progress.stretch.end() == stretch.end();
  }

  private void moveTo(TopicPartition partition, Progress progress) {
    consumer.seek(partition, progress.next);
    if (progress.hasEnded()) {
      pause(partition);
    }
  }

  void pause(TopicPartition partition) {
    consumer.pause(List.of(partition));
  }

  void poll(Duration timeout) throws IOException {
    ConsumerRecords<ByteBuffer, ByteBuffer> polled;
    pollLimit.startPoll();
    try {
      polled = consumer.poll(timeout);
    } catch (OffsetOutOfRangeException e) {
      throw lost(e);
    } catch (KafkaException e) {
      throw Failures.passing(e, settings);
    }
    polled
        .nextOffsets()
        .forEach(
            (partition, next) ->
                waiting.add(new Fetched(partition, polled.records(partition), next.offset())));
  }

  private WeirException lost(OffsetOutOfRangeException e) {
    Map.Entry<TopicPartition, Long> place =
        e.offsetOutOfRangePartitions().entrySet().iterator().next();
    long first =
        requireNonNull(consumer.beginningOffsets(List.of(place.getKey())).get(place.getKey()));
    String problem =
        first > place.getValue()
            ? "has lost offsets %d to %d before this job read them"
                .formatted(place.getValue(), first - 1)
            : "ends before offset %d, which this job had reached: it was cut short, or deleted and made again"
                .formatted(place.getValue());
    return new WeirException(
        "Partition %d of the topic \"%s\" %s. Start over with another --checkpoint folder."
            .formatted(place.getKey().partition(), place.getKey().topic(), problem),
        e);
  }

  /** Returns how many offsets lie ahead in a partition, or -1 if the broker has not said. */
  long offsetsLeft(Progress progress) {
    if (progress.stretch.end() != TopicSplit.NO_END) {
      return Math.max(0, progress.stretch.end() - progress.next);
    }
    TopicPartition partition = progress.stretch.from().partition();
    OptionalLong lag = consumer.currentLag(partition);
    long fetched = 0;
    for (Fetched records : waiting) {
      fetched += records.partition.equals(partition) ? records.nextOffset - progress.next : 0;
    }
    return lag.isPresent() ? Math.max(0, lag.getAsLong()) + fetched : -1;
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
