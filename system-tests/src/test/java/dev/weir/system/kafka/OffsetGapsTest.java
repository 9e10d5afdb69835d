package dev.weir.system.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.streaming.BatchInfo;
import dev.weir.streaming.connector.InputRange;
import dev.weir.system.Patience;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Offsets that hold no record for a reader: markers, aborted records, compacted ones. */
class OffsetGapsTest extends WithKafka {
  private Topic topic;
  private KafkaProducer<byte[], byte[]> writer;

  @BeforeEach
  void createTopic() throws Exception {
    topic = kafka.newTopic(1);
    writer = kafka.newTransactionalProducer();
  }

  @AfterEach
  void closeWriter() {
    writer.close();
  }

  private void begin(String... values) throws Exception {
    writer.beginTransaction();
    Topic.send(writer, Stream.of(values).map(value -> topic.record(0, value)).toList());
  }

  private void commit(String... values) throws Exception {
    begin(values);
    writer.commitTransaction();
    topic.awaitTransactionsEnded();
  }

  private void abort(String... values) throws Exception {
    begin(values);
    writer.abortTransaction();
    topic.awaitTransactionsEnded();
  }

  private void writeGapsAtStartMiddleAndEnd() throws Exception {
    abort("x", "x");
    commit("a", "b");
    abort("x");
    commit("c");
    abort("x", "x");
  }

  /** A limit of one byte cuts a batch after each record, and so before each gap. */
  @ParameterizedTest
  @ValueSource(longs = {1, 1 << 20})
  void aRunUntilTheEndPassesAbortedRecordsAndMarkers(long batchBytes) throws Exception {
    writeGapsAtStartMiddleAndEnd();

    assertThat(Reading.toEnd(resumingJob().maxBatch(batchBytes), topic.source()))
        .containsExactly("a", "b", "c");
    abort("x");
    assertThat(Reading.toEnd(resumingJob().maxBatch(batchBytes), topic.source())).isEmpty();
    commit("d");
    assertThat(Reading.toEnd(resumingJob().maxBatch(batchBytes), topic.source()))
        .containsExactly("d");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1 << 20})
  void theLagOfAnEndlessJobReachesZeroBehindAGap(long batchBytes) throws Exception {
    writeGapsAtStartMiddleAndEnd();

    try (Reading reading = Reading.start(job().maxBatch(batchBytes), topic.source())) {
      awaitNoLag(reading, 3);
      commit("d");
      abort("x");
      awaitNoLag(reading, 4);
      assertThat(reading.values()).containsExactly("a", "b", "c", "d");
    }
  }

  private static void awaitNoLag(Reading reading, int records) throws Exception {
    reading.await(
        "no lag",
        () -> {
          List<BatchInfo> batches = List.copyOf(reading.batches);
          return batches.stream().mapToLong(BatchInfo::records).sum() == records
              && batches.get(batches.size() - 1).recordsLeft() == 0;
        });
  }

  @Test
  void anOpenTransactionEndsTheRunAndIsReadOnceItCommits() throws Exception {
    commit("before");
    begin("open");
    topic.send(0, "behind");

    assertThat(Reading.toEnd(resumingJob(), topic.source())).containsExactly("before");
    writer.commitTransaction();
    topic.awaitTransactionsEnded();
    assertThat(Reading.toEnd(resumingJob(), topic.source())).containsExactly("open", "behind");
  }

  @Test
  void anEndlessJobWaitsAtAnOpenTransactionWithoutLag() throws Exception {
    commit("before");
    begin("open");
    topic.send(0, "behind");

    try (Reading reading = Reading.start(job(), topic.source())) {
      awaitNoLag(reading, 1);
      writer.abortTransaction();
      assertThat(reading.awaitValues(2)).containsExactly("before", "behind");
    }
  }

  @Test
  void compactedRecordsArePassedWhereverTheyWere() throws Exception {
    Topic table =
        kafka.newTopic(
            1,
            Map.of(
                "cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0"));
    sendKeyed(table, 1000, "old1", "kept1", "old2", "kept2", "old3");
    try (DirectFeed feed = new DirectFeed(table.source())) {
      List<InputRange> range = feed.nextBatch(Long.MAX_VALUE, 5).ranges();
      // Each later time starts a new segment, and all but the last can be compacted.
      sendKeyed(table, 2000, "old1", "old2", "old3");
      sendKeyed(table, 3000, "last");
      Patience.await("compaction", () -> table.values().size() == 6);

      assertThat(feed.reread(range)).containsExactly("kept1", "kept2");
    }
    assertThat(Reading.toEnd(job().maxBatch(1), table.source())).isEqualTo(table.values());
    try (Reading reading = Reading.start(job(), table.source())) {
      awaitNoLag(reading, 6);
      assertThat(reading.values()).isEqualTo(table.values());
    }
  }

  private void sendKeyed(Topic table, long timeMillis, String... keys) throws Exception {
    Topic.send(
        kafka.producer,
        Stream.of(keys)
            .map(key -> key.getBytes(UTF_8))
            .map(key -> new ProducerRecord<>(table.name, 0, timeMillis, key, key))
            .toList());
  }

  @Test
  void aRereadGivesEachBatchItsOwnRecordsAgain() throws Exception {
    writeGapsAtStartMiddleAndEnd();
    topic.growTo(2);
    topic.spread(numbered("r", 20));

    try (DirectFeed feed = new DirectFeed(topic.source())) {
      List<DirectFeed.Batch> batches = new ArrayList<>();
      for (int read = 0; read < 23; read += batches.get(0).values().size()) {
        batches.add(0, feed.nextBatch(12, 1));
      }
      topic.spread(numbered("later", 2));

      assertThat(batches).hasSizeGreaterThan(3);
      for (DirectFeed.Batch batch : batches) {
        assertThat(feed.reread(batch.ranges())).containsExactlyInAnyOrderElementsOf(batch.values());
      }
      assertThat(feed.nextBatch(Long.MAX_VALUE, 2).values())
          .containsExactlyInAnyOrder("later0", "later1");
    }
  }
}
