package dev.weir.system.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.WeirException;
import dev.weir.connectors.kafka.Kafka;
import dev.weir.connectors.kafka.KafkaSource;
import dev.weir.connectors.kafka.StartAt;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.system.Patience;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Topics that are missing, replaced, trimmed or given more partitions. */
class TopicChangesTest extends WithKafka {
  @Test
  void aMissingTopicIsRefusedByNameAndNotCreated() throws Exception {
    Topic missing = kafka.missingTopic();

    assertRefused(
        wordCount(kafka.newTopic(1).url() + "," + missing.name),
        "has no topic \"" + missing.name + "\"",
        "create it");
    assertThat(missing.exists()).isFalse();
  }

  @Test
  void aTopicThatIsDeletedUnderAJobStopsItAndStaysDeleted() throws Exception {
    Topic topic = kafka.newTopic(1);
    topic.send(0, "a");

    try (Reading reading = Reading.start(job(), topic.source())) {
      reading.awaitValues(1);
      topic.delete();
      assertThatThrownBy(reading::awaitEnd)
          .isInstanceOf(WeirException.class)
          .hasMessageContaining("has no topic");
    }
    assertThat(topic.exists()).isFalse();
  }

  @Test
  void aTopicThatWasMadeAgainBetweenRunsIsRefused() throws Exception {
    Topic topic = kafka.newTopic(1);
    topic.send(0, "old");
    Reading.toEnd(resumingJob(), topic.source());
    makeAgain(topic, 3);

    assertThatThrownBy(() -> Reading.toEnd(resumingJob(), topic.source()))
        .isInstanceOf(WeirException.class)
        .hasMessageContainingAll(topic.name, "deleted and made again", "--checkpoint");
  }

  /** The job is held inside a batch meanwhile, so that it cannot see the topic missing. */
  @ParameterizedTest
  @ValueSource(ints = {0, 2, 5})
  void aTopicThatIsMadeAgainUnderAJobGivesItNoRecord(int newRecords) throws Exception {
    Topic topic = kafka.newTopic(1);
    topic.send(0, "old", "old");
    AtomicBoolean isHeld = new AtomicBoolean();
    AtomicBoolean mayGoOn = new AtomicBoolean();
    InputFormat<String> holding =
        (bytes, offset, length) -> {
          isHeld.set(true);
          Patience.await("the new topic", mayGoOn::get);
          return new String(bytes, offset, length, UTF_8);
        };

    try (Reading reading =
        Reading.start(job(), Kafka.source(kafka.address(), topic.name, holding))) {
      reading.await("a record", isHeld::get);
      makeAgain(topic, newRecords);
      mayGoOn.set(true);

      assertThatThrownBy(reading::awaitEnd)
          .isInstanceOf(WeirException.class)
          .hasMessageContaining("deleted and made again");
      assertThat(reading.values()).noneMatch(value -> value.startsWith("new"));
    }
  }

  private static void makeAgain(Topic topic, int records) throws Exception {
    topic.delete();
    topic.create(1, Map.of());
    topic.spread(numbered("new", records));
  }

  @Test
  void recordsThatWereDroppedUnreadAreNamed() throws Exception {
    Topic topic = kafka.newTopic(1);
    topic.send(0, "a");
    Reading.toEnd(resumingJob(), topic.source());
    topic.send(0, "b", "c", "d");
    topic.dropBefore(0, 3);

    assertThatThrownBy(() -> Reading.toEnd(resumingJob(), topic.source()))
        .isInstanceOf(WeirException.class)
        .hasMessageContainingAll("Partition 0", topic.name, "lost offsets 1 to 2");
  }

  @Test
  void partitionsAddedBetweenRunsAreReadFromTheirStart() throws Exception {
    Topic topic = kafka.newTopic(1);
    KafkaSource<String> fromLatest = topic.source().from(StartAt.latest());
    Reading.toEnd(resumingJob(), fromLatest);
    topic.growTo(3);
    topic.spread(numbered("r", 6));

    assertThat(Reading.toEnd(resumingJob(), fromLatest))
        .containsExactlyInAnyOrderElementsOf(numbered("r", 6));
  }

  @Test
  void partitionsAddedUnderAJobAreReadFromTheirStart() throws Exception {
    Topic topic = kafka.newTopic(1);

    try (Reading reading = Reading.start(job(), topic.source().from(StartAt.latest()))) {
      topic.send(0, "a");
      reading.awaitValues(1);
      topic.growTo(3);
      topic.send(1, "b");
      topic.send(2, "c");
      reading.awaitValues(3);
      topic.send(0, "d");
      assertThat(reading.awaitValues(4)).containsExactlyInAnyOrder("a", "b", "c", "d");
    }
  }
}
