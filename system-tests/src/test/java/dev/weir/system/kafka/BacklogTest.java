package dev.weir.system.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.streaming.BatchInfo;
import dev.weir.system.WeirProcess;
import dev.weir.system.WeirProcess.Result;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Backlogs that are far larger than one batch. */
class BacklogTest extends WithKafka {
  @ParameterizedTest
  @CsvSource({"none, 2000", "lz4, 2000", "zstd, 100000"})
  void aBacklogOfSeveralTimesTheHeapNeedsNoSettings(String compression, int lineBytes)
      throws Exception {
    Topic topic = kafka.newTopic(8);
    int lines = 200_000_000 / lineBytes;
    String word = "w".repeat(99);
    byte[] line = (word + " ").repeat(lineBytes / 100).getBytes(UTF_8);
    try (KafkaProducer<byte[], byte[]> producer =
        kafka.newProducer(Map.of("compression.type", compression, "batch.size", "500000"))) {
      Topic.send(
          producer,
          IntStream.range(0, lines)
              .mapToObj(i -> new ProducerRecord<byte[], byte[]>(topic.name, i % 8, null, line))
              .toList());
    }
    ProcessBuilder command = wordCountCommand(topic.url(), "--until-end --checkpoint state");
    command.environment().merge("JAVA_OPTS", " -Xmx64m", String::concat);

    Result result = WeirProcess.run(command, new byte[0]);
    topic.delete();

    assertSucceeded(result);
    assertThat(result.out()).isEqualTo(word + "\t2000000\n");
  }

  @Test
  void everyBatchKeepsToItsLimitFromTheFirst() throws Exception {
    Topic topic = kafka.newTopic(4);
    List<String> lines = numbered("x".repeat(95), 4000);
    topic.spread(lines);

    try (Reading reading = Reading.start(job().maxBatch(20_000).untilEnd(true), topic.source())) {
      reading.awaitEnd();

      // Each of the two tasks may finish the record that it has begun.
      assertThat(reading.batches)
          .allSatisfy(batch -> assertThat(batch.bytes()).isLessThanOrEqualTo(20_000 + 2 * 100));
      assertThat(reading.values()).hasSameSizeAs(lines);
      assertThat(Set.copyOf(reading.values())).isEqualTo(Set.copyOf(lines));
      long left = lines.size();
      for (BatchInfo batch : reading.batches) {
        left -= batch.records();
        assertThat(batch.recordsLeft()).isEqualTo(left);
      }
    }
  }

  @Test
  void emptyAndNullRecordsFillABatchToo() throws Exception {
    Topic topic = kafka.newTopic(2);
    topic.send(0, new String[500]);
    topic.send(1, Collections.nCopies(500, "").toArray(String[]::new));

    try (Reading reading = Reading.start(job().maxBatch(100).untilEnd(true), topic.source())) {
      reading.awaitEnd();

      assertThat(reading.batches)
          .allSatisfy(batch -> assertThat(batch.records()).isLessThanOrEqualTo(100));
      assertThat(reading.values()).hasSize(500);
    }
  }

  /** With this little memory, one fetch holds a sixth of one partition. */
  @ParameterizedTest
  @ValueSource(ints = {3, 40})
  void everyPartitionGetsItsTurnBeforeAnyIsDrained(int partitions) throws Exception {
    Topic topic = kafka.newTopic(partitions);
    int linesEach = 800;
    for (int partition = 0; partition < partitions; partition++) {
      topic.send(
          partition,
          Collections.nCopies(linesEach, "%-1000d".formatted(partition)).toArray(String[]::new));
    }

    try (Reading reading =
        Reading.start(job().threads(1).memory(1 << 20).maxBatch(100_000), topic.source())) {
      int half = partitions * linesEach / 2;
      List<String> firstHalf = reading.awaitValues(half).subList(0, half);

      assertThat(
              firstHalf.stream()
                  .collect(Collectors.groupingBy(String::strip, Collectors.counting())))
          .hasSize(partitions)
          .allSatisfy((partition, read) -> assertThat(read).isLessThan(linesEach));
    }
  }
}
