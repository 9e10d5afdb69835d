package dev.weir.system.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.Text;
import dev.weir.connectors.Formats;
import dev.weir.connectors.kafka.Kafka;
import dev.weir.streaming.BadRecordPolicy;
import dev.weir.streaming.connector.InputFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the records of a topic may hold. */
class RecordContentTest extends WithKafka {
  @Test
  void nullValuesArePassedOverAndEmptyOnesAreRead() throws Exception {
    Topic topic = kafka.newTopic(1);
    topic.send(0, null, "a", "", null, "b", null);

    assertThat(Reading.toEnd(job(), topic.source())).containsExactly("a", "", "b");
  }

  @Test
  void severalTopicsAreReadAsOneAndARepeatedNameOnce() throws Exception {
    Topic first = kafka.newTopic(1);
    Topic second = kafka.newTopic(3);
    first.send(0, "a");
    second.spread(List.of("b", "c", "d"));
    String names = first.name + ", " + second.name + "," + first.name;

    assertThat(Reading.toEnd(job(), Kafka.source(kafka.address(), names, Formats.string())))
        .containsExactlyInAnyOrder("a", "b", "c", "d");
  }

  @Test
  void invalidBytesAreRefusedByPlaceAndTheRightEncodingResumes() throws Exception {
    Topic topic = kafka.newTopic(2);
    topic.send(1, "tea", "tea");
    Topic.send(
        kafka.producer,
        List.of(new ProducerRecord<>(topic.name, 1, null, "café".getBytes(ISO_8859_1))));
    String job = topic.url() + " --until-end --checkpoint state --max-batch 1";

    assertRefused(
        wordCount(job), "offset 2 in partition 1", topic.name, "not valid UTF-8", "--encoding");
    assertThat(wordCount(job, "--encoding ISO-8859-1").out()).isEqualTo("tea\t2\ncafé\t1\n");
    assertThat(Reading.toEnd(job().onBadRecord(BadRecordPolicy.SKIP), topic.source()))
        .containsExactly("tea", "tea");
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
  void aTextStaysWhatItWasLongAfterItWasFetched(String compression) throws Exception {
    Topic topic = kafka.newTopic(1);
    List<String> lines = numbered("a line that packs well, number ", 12_000);
    try (KafkaProducer<byte[], byte[]> packer =
        kafka.newProducer(Map.of("compression.type", compression))) {
      Topic.send(packer, lines.stream().map(line -> topic.record(0, line)).toList());
    }
    List<Text> views = Collections.synchronizedList(new ArrayList<>());
    InputFormat<String> keepingViews =
        (bytes, offset, length) -> {
          views.add(Text.fromUtf8(bytes, offset, length));
          return "";
        };

    Reading.toEnd(
        job(),
        Kafka.source(kafka.address(), topic.name, keepingViews)
            .config("max.partition.fetch.bytes", "16384"));

    assertThat(views.stream().map(Text::toString).toList()).isEqualTo(lines);
  }

  @Test
  void aSinkKeepsNullEmptyAndBinaryKeysApart() throws Exception {
    Topic input = kafka.newTopic(1);
    Topic output = kafka.newTopic(1);
    input.send(0, "none", "empty", "bytes", "number", "");
    Map<String, Object> keys = Map.of("empty", "", "bytes", new byte[] {'k'}, "number", 7, "", "é");

    copy(job(), input, output.sink().key(keys::get));

    assertThat(output.records())
        .extracting(ConsumerRecord::key)
        .containsExactly(null, "", "k", "7", "é");
    assertThat(output.values()).containsExactly("none", "empty", "bytes", "number", "");
  }
}
