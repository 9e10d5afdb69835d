package dev.weir.connectors.kafka.internal;

import dev.weir.batch.WeirException;
import dev.weir.batch.io.ByteInput;
import dev.weir.streaming.connector.Marker;
import dev.weir.streaming.connector.RejectedRecordException;
import dev.weir.streaming.connector.SinkWriter;
import dev.weir.streaming.connector.WriterId;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Publishes records and a marker in one Kafka transaction. The marker is a committed offset, on
 * partition 0 of the topic, of a consumer group that only this writer uses.
 */
public final class TransactionalWriter implements SinkWriter {
  private static final int MISSING_TOPIC_TRIES = 100;
  private static final long MISSING_TOPIC_PAUSE_MILLIS = 30;

  private final ClientSettings settings;
  private final TopicPartition markerPlace;
  // Unlike the admin client, a consumer waits for an offset whose transaction is still ending.
  private final KafkaConsumer<ByteBuffer, ByteBuffer> markerReader;
  private final KafkaProducer<byte[], byte[]> producer;
  private final Sends sends;

  private TransactionalWriter(ClientSettings settings, String topic, WriterId id)
      throws IOException {
    this.settings = settings;
    this.markerPlace = new TopicPartition(topic, 0);
    this.markerReader = settings.newMarkerReader(id.key());
    try {
      this.producer = settings.newProducer(id.key());
    } catch (IOException | RuntimeException e) {
      markerReader.close(CloseOptions.timeout(Duration.ZERO));
      throw e;
    }
    this.sends = new Sends(producer, settings, topic);
  }

  public static SinkWriter open(ClientSettings settings, String topic, WriterId id)
      throws IOException {
    TransactionalWriter writer = new TransactionalWriter(settings, topic, id);
    boolean opened = false;
    try {
      writer.awaitTopic();
      writer.producer.initTransactions();
      opened = true;
      return writer;
    } catch (KafkaException e) {
      throw Failures.passing(e, settings);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      if (!opened) {
        writer.close();
      }
    }
  }

  /** Asking for a topic makes the broker create it, if its settings say so. */
  private void awaitTopic() throws InterruptedException {
    for (int tries = 1; markerReader.partitionsFor(markerPlace.topic()).isEmpty(); tries++) {
      if (tries == MISSING_TOPIC_TRIES) {
        throw new WeirException(
            "Kafka at %s has no topic \"%s\" to write to. Check its name, or create it."
                .formatted(settings.brokers(), markerPlace.topic()));
      }
      Thread.sleep(MISSING_TOPIC_PAUSE_MILLIS);
    }
  }

  @Override
  public Optional<Marker> marker() throws IOException {
    try {
      return Optional.ofNullable(markerReader.committed(Set.of(markerPlace)).get(markerPlace))
          .map(TransactionalWriter::parse);
    } catch (KafkaException e) {
      throw Failures.passing(e, settings);
    }
  }

  /** An offset that a tool has reset reads as a marker that no checkpoint knows. */
  private static Marker parse(OffsetAndMetadata stored) {
    Matcher fields = Pattern.compile("(\\p{XDigit}{16}) (\\d{1,18})").matcher(stored.metadata());
    return fields.matches()
        ? new Marker(
            stored.offset(),
            HexFormat.fromHexDigitsToLong(fields.group(1)),
            Long.parseLong(fields.group(2)))
        : new Marker(stored.offset(), -1, 0);
  }

  @Override
  public void publish(List<ByteInput> records, Marker marker) throws IOException {
    try {
      producer.beginTransaction();
      int index = 0;
      for (ByteInput record : records) {
        sends.send(StagedRecords.read(record, markerPlace.topic()), index++);
      }
      String metadata = HexFormat.of().toHexDigits(marker.tag()) + " " + marker.records();
      producer.sendOffsetsToTransaction(
          Map.of(markerPlace, new OffsetAndMetadata(marker.sequence(), metadata)),
          markerReader.groupMetadata());
      // A commit would wait for the records too, but only for max.block.ms.
      sends.flush();
      producer.commitTransaction();
    } catch (KafkaException | IllegalStateException e) {
      RejectedRecordException rejection = sends.rejection();
      if (rejection != null) {
        abort();
        throw rejection;
      }
      throw Failures.passing(e, settings);
    }
  }

  /** An open transaction would hold up the topic's readers until it times out. */
  private void abort() {
    try {
      producer.abortTransaction();
    } catch (KafkaException | IllegalStateException e) {
      // The next writer's fencing aborts it.
    }
  }

  @Override
  public void close() {
    try {
      producer.close(Duration.ZERO);
    } finally {
      markerReader.close(CloseOptions.timeout(Duration.ZERO));
    }
  }
}
