package dev.weir.connectors.kafka.internal;

import dev.weir.streaming.connector.RejectedRecordException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends a producer's records in such a way that a rejection can be pinned on the right one. */
final class Sends {
  private static final Logger LOG = LoggerFactory.getLogger(Sends.class);

  private final Producer<byte[], byte[]> producer;
  private final ClientSettings settings;
  private final String topic;
  private final AtomicReference<@Nullable RejectedRecordException> rejection =
      new AtomicReference<>();
  private long largestBytes;

  Sends(Producer<byte[], byte[]> producer, ClientSettings settings, String topic) {
    this.settings = settings;
    this.topic = topic;
    this.producer = producer;
  }

  /**
   * Sends a record, and sends it alone if it is the largest so far. The client splits a batch that
   * the topic finds too large, but never parts a large record from a neighbour of a few bytes, and
   * would retry the two for ever.
   *
   * @param index the record's place in its transaction
   */
  @SuppressWarnings("FutureReturnValueIgnored") // the callback and the commit report failures
  void send(ProducerRecord<byte[], byte[]> record, int index) {
    long bytes = lengthOf(record.key()) + lengthOf(record.value());
    boolean alone = bytes > largestBytes;
    if (alone) {
      largestBytes = bytes;
      flush();
    }
    producer.send(record, (sent, failure) -> note(index, failure));
    if (alone) {
      flush();
    }
  }

  /** Waits for all that was sent. The client would do so for minutes without a word. */
  @SuppressWarnings("FutureReturnValueIgnored") // it only logs
  void flush() {
    CompletableFuture<Boolean> inTime = new CompletableFuture<>();
    inTime
        .completeOnTimeout(false, settings.timeoutMillis(), TimeUnit.MILLISECONDS)
        .thenAccept(this::warnUnless);
    try {
      producer.flush();
    } finally {
      inTime.complete(true);
    }
  }

  private void warnUnless(boolean inTime) {
    if (!inTime) {
      LOG.warn(
          "Waiting for kafka:{}: Kafka at {} has not taken its records yet.",
          topic,
          settings.brokers());
    }
  }

  private static long lengthOf(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }

  /** Only the first counts: the client then fails all unsent records with the same exception. */
  private void note(int index, @Nullable Exception failure) {
    boolean tooLarge = failure instanceof RecordTooLargeException;
    if (failure != null
        && (tooLarge || failure instanceof InvalidRecordException)
        && rejection.get() == null) {
      String limits =
          tooLarge ? " (see the topic's max.message.bytes and -X max.request.size)" : "";
      rejection.compareAndSet(
          null, new RejectedRecordException(index, Failures.reason(failure) + limits, failure));
    }
  }

  /** Returns what says that a record will never be taken, if one has been rejected. */
  @Nullable RejectedRecordException rejection() {
    return rejection.get();
  }
}
