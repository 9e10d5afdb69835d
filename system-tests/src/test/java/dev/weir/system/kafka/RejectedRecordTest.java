package dev.weir.system.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.WeirException;
import dev.weir.connectors.kafka.KafkaSink;
import dev.weir.streaming.BadRecordPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Records that the client or the topic will never take. */
class RejectedRecordTest extends WithKafka {
  private static final Map<String, String> SMALL_MESSAGES = Map.of("max.message.bytes", "5000");

  /** Who draws the line. */
  enum Limit {
    CLIENT(Map.of(), Map.of("max.request.size", "5000"), 6000),
    TOPIC_ABOVE_THE_BATCH_SIZE(Map.of("max.message.bytes", "200000"), Map.of(), 300_000),
    TOPIC_BELOW_THE_BATCH_SIZE(SMALL_MESSAGES, Map.of(), 6000),
    TOPIC_BELOW_THE_USERS_BATCH_SIZE(SMALL_MESSAGES, Map.of("batch.size", "100000"), 6000);

    @SuppressWarnings("ImmutableEnumChecker") // made by Map.of
    final Map<String, String> topic;

    @SuppressWarnings("ImmutableEnumChecker") // made by Map.of
    final Map<String, String> client;

    final String tooLarge;

    Limit(Map<String, String> topic, Map<String, String> client, int tooManyBytes) {
      this.topic = topic;
      this.client = client;
      this.tooLarge = "x".repeat(tooManyBytes);
    }
  }

  /** The good records are tiny, since only those fit into a batch behind an oversized one. */
  @ParameterizedTest
  @EnumSource
  void onlyTheOversizedRecordsAreSkippedAndTheyBlockNoRestart(Limit limit) throws Exception {
    Topic input = kafka.newTopic(1);
    Topic output = kafka.newTopic(3, limit.topic);
    List<String> good = numbered("", 3000);
    List<String> all = new ArrayList<>(good);
    List.of(3000, 1500, 10).forEach(index -> all.add(index, limit.tooLarge));
    input.spread(all);
    KafkaSink<String> sink =
        output.sink().key(value -> value.substring(value.length() - 1)).config(limit.client);

    assertThatThrownBy(() -> copy(resumingJob(), input, sink))
        .isInstanceOf(WeirException.class)
        .hasMessageContainingAll(output.name, "max.message.bytes", "--on-bad-record skip");
    output.awaitTransactionsEnded();
    copy(resumingJob().onBadRecord(BadRecordPolicy.SKIP), input, sink);

    assertThat(output.values()).containsExactlyInAnyOrderElementsOf(good);
  }

  @Test
  void theCommandRefusesPlainlyAndPublishesTheRecordOnceItFits() throws Exception {
    Topic input = kafka.newTopic(1);
    Topic output = kafka.newTopic(1);
    String large = "x".repeat(1_100_000);
    try (KafkaProducer<byte[], byte[]> producer =
        kafka.newProducer(Map.of("max.request.size", "2000000", "compression.type", "gzip"))) {
      Topic.send(producer, List.of(input.record(0, "a " + large + " b")));
    }
    String job = "%s --to %s --checkpoint state --until-end".formatted(input.url(), output.url());

    assertRefused(
        wordCount(job), "rejects a record", "-X max.request.size", "--on-bad-record skip");
    assertSucceeded(wordCount(job, "-X max.request.size=2000000 -X compression.type=gzip"));

    assertThat(output.lines()).containsExactlyInAnyOrder("a\t1", large + "\t1", "b\t1");
  }

  @Test
  void aRecordThatFitsOnceCompressedIsPublished() throws Exception {
    Topic input = kafka.newTopic(1);
    Topic output = kafka.newTopic(1, SMALL_MESSAGES);
    input.send(0, "a", "x".repeat(6000), "b");

    copy(job(), input, output.sink().config("compression.type", "gzip"));

    assertThat(output.values()).isEqualTo(input.values());
  }

  @Test
  void onlyTheRecordsWithoutAKeyAreSkippedForACompactedTopic() throws Exception {
    Topic input = kafka.newTopic(1);
    Topic output = kafka.newTopic(3, Map.of("cleanup.policy", "compact"));
    List<String> good = numbered("", 500);
    List<String> all = new ArrayList<>(good);
    List.of(500, 250, 250).forEach(index -> all.add(index, "keyless"));
    input.spread(all);

    copy(
        job().onBadRecord(BadRecordPolicy.SKIP),
        input,
        output.sink().key(value -> value.equals("keyless") ? null : value));

    assertThat(output.values()).containsExactlyInAnyOrderElementsOf(good);
  }
}
