package dev.weir.system.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.connectors.kafka.KafkaSink;
import dev.weir.streaming.StreamingContext;
import dev.weir.system.WeirProcess;
import dev.weir.system.WeirProcess.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What every test with a broker has: the cluster, a folder, and short ways to run jobs. */
@ExtendWith(Cluster.Shared.class)
abstract class WithKafka {
  @TempDir Path folder;
  Cluster kafka;

  @BeforeEach
  void useCluster(Cluster shared) {
    kafka = shared;
  }

  static StreamingContext.Builder job() {
    return StreamingContext.builder().threads(2).interval(Duration.ofMillis(20));
  }

  /** Returns a job on this test's one checkpoint. */
  StreamingContext.Builder resumingJob() {
    return job().checkpoint(folder.resolve("state").toString());
  }

  /** Runs a job that writes what a topic holds to a sink. */
  static void copy(StreamingContext.Builder job, Topic from, KafkaSink<String> to)
      throws InterruptedException {
    try (StreamingContext context = job.untilEnd(true).build()) {
      context.read(from.source()).writeTo(to);
      context.start();
      assertThat(context.awaitTerminationOrTimeout(WeirProcess.PATIENCE))
          .as("the job has ended")
          .isTrue();
    }
  }

  /** Starts {@code weir wordcount} with arguments that are split at spaces. */
  WeirProcess startWordCount(String... arguments) throws IOException {
    return WeirProcess.start(wordCountCommand(arguments));
  }

  Result wordCount(String... arguments) throws IOException, InterruptedException {
    return WeirProcess.run(wordCountCommand(arguments), new byte[0]);
  }

  ProcessBuilder wordCountCommand(String... arguments) {
    String line = "wordcount --no-ui " + String.join(" ", arguments);
    return WeirProcess.command(folder, (Object[]) line.split(" ", -1));
  }

  static void assertSucceeded(Result result) {
    assertThat(result.status()).as(result.err()).isZero();
  }

  /** Checks for status 1 and one or two sentences, with no trace of Java. */
  static void assertRefused(Result result, String... parts) {
    assertThat(result.status()).as(result.err()).isEqualTo(1);
    assertThat(result.err())
        .hasLineCount(1)
        .startsWith("weir: ")
        .endsWith(".\n")
        .contains(parts)
        .doesNotContain("Exception");
    assertThat(result.err().split("\\. ", -1)).hasSizeBetween(1, 2);
  }

  static List<String> numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(number -> prefix + number).toList();
  }
}
