package dev.weir.system.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.WeirException;
import dev.weir.connectors.Formats;
import dev.weir.connectors.kafka.Kafka;
import dev.weir.connectors.kafka.KafkaSource;
import dev.weir.connectors.kafka.StartAt;
import dev.weir.system.Counts;
import dev.weir.system.WeirProcess.Result;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a job starts in a topic. */
class StartAtTest extends WithKafka {
  private static final Instant NOON = Instant.parse("2020-03-01T12:00:00Z");

  private Topic topic;

  /** Partition 0 has records before, at and after noon; partition 1 only before. */
  @BeforeEach
  void fillTopic() throws Exception {
    topic = kafka.newTopic(2);
    Topic.send(
        kafka.producer,
        List.of(
            timed(0, -1, "before"),
            timed(0, 0, "noon"),
            timed(0, 1, "after"),
            timed(1, -1, "other")));
  }

  private ProducerRecord<byte[], byte[]> timed(int partition, long millisAfterNoon, String value) {
    return new ProducerRecord<>(
        topic.name, partition, NOON.toEpochMilli() + millisAfterNoon, null, value.getBytes(UTF_8));
  }

  private String groupAt(long offset) throws Exception {
    String group = "readers-of-" + topic.name;
    kafka
        .admin
        .alterConsumerGroupOffsets(group, Map.of(topic.partition(0), new OffsetAndMetadata(offset)))
        .all()
        .get();
    return group;
  }

  @ParameterizedTest
  @CsvSource({
    "earliest, after before noon other",
    "latest, ''",
    "2020-03-01T12:00:00Z, after noon",
    "group:GROUP, after other"
  })
  void theCommandStartsWhereItIsTold(String from, String words) throws Exception {
    Result result = wordCount(topic.url(), "--until-end --from", from.replace("GROUP", groupAt(2)));

    assertSucceeded(result);
    assertThat(Counts.last(result.out().lines().toList())).isEqualTo(Counts.of(words));
  }

  @Test
  void theEarliestRecordIsTheOldestThatIsLeft() throws Exception {
    topic.dropBefore(0, 2);

    assertThat(Reading.toEnd(job(), topic.source())).containsExactlyInAnyOrder("after", "other");
  }

  @Test
  void aCheckpointWinsOverEveryStart() throws Exception {
    Reading.toEnd(resumingJob(), topic.source());

    for (StartAt start :
        List.of(
            StartAt.earliest(), StartAt.latest(), StartAt.time(NOON), StartAt.group("unknown"))) {
      topic.send(1, "new");
      assertThat(Reading.toEnd(resumingJob(), topic.source().from(start)))
          .as("%s", start)
          .containsExactly("new");
    }
  }

  @Test
  void aStartIsFixedByTheFirstRunEvenIfThatReadsNothing() throws Exception {
    KafkaSource<String> fromLatest = topic.source().from(StartAt.latest());
    assertThat(Reading.toEnd(resumingJob(), fromLatest)).isEmpty();
    topic.send(0, "meanwhile");

    assertThat(Reading.toEnd(resumingJob(), fromLatest)).containsExactly("meanwhile");
  }

  @Test
  void aTopicThatIsNewToTheCheckpointStartsWhereItIsTold() throws Exception {
    Topic first = kafka.newTopic(1);
    Reading.toEnd(resumingJob(), first.source());
    first.send(0, "resumed");
    KafkaSource<String> both =
        Kafka.source(kafka.address(), first.name + "," + topic.name, Formats.string());

    assertThat(Reading.toEnd(resumingJob(), both.from(StartAt.time(NOON))))
        .containsExactlyInAnyOrder("resumed", "noon", "after");
  }

  @Test
  void aGroupWithoutOffsetsIsRefused() {
    assertThatThrownBy(() -> Reading.toEnd(job(), topic.source().from(StartAt.group("typo"))))
        .isInstanceOf(WeirException.class)
        .hasMessageContainingAll("\"typo\" has no offsets", "--from");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 99})
  void aGroupThatStandsOutsideThePartitionIsRefusedBeforeTheStartIsFixed(long offset)
      throws Exception {
    StartAt start = StartAt.group(groupAt(offset));
    topic.dropBefore(0, 2);

    assertThatThrownBy(() -> Reading.toEnd(resumingJob(), topic.source().from(start)))
        .isInstanceOf(WeirException.class)
        .hasMessageContainingAll("offset " + offset, "partition 0", "--from");
    assertThat(Reading.toEnd(resumingJob(), topic.source()))
        .containsExactlyInAnyOrder("after", "other");
  }
}
