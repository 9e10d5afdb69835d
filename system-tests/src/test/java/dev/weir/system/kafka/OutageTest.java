package dev.weir.system.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.streaming.StreamingContext;
import dev.weir.system.Counts;
import dev.weir.system.Patience;
import dev.weir.system.WeirProcess;
import dev.weir.system.WeirProcess.Result;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Brokers that are away, commits that go unanswered, and jobs that are stopped. */
class OutageTest extends WithKafka {
  /** Short enough to wait for, and yet long enough for a broker that is there. */
  private static final String TIMEOUT_MILLIS = "4000";

  private Topic input;
  private Topic output;

  @BeforeEach
  void createTopics() throws Exception {
    input = kafka.newTopic(2);
    output = kafka.newTopic(2);
  }

  private String job(String sinkAddress) {
    return "%s --to %s --checkpoint state".formatted(input.url(), output.urlAt(sinkAddress));
  }

  @Test
  void aBrokerThatIsNotThereAtTheStartIsNamedAndTheCheckpointResumes() throws Exception {
    Path lines = Files.writeString(folder.resolve("lines.txt"), "");
    input.send(0, "a b");
    assertSucceeded(wordCount(job(kafka.address()), "--until-end"));
    input.send(1, "a");

    // Bound but not listening: it refuses connections, and no one else can take the port.
    try (Socket closed = new Socket()) {
      closed.bind(new InetSocketAddress(Loopback.host(), 0));
      String nowhere = Loopback.address(closed.getLocalPort());
      String rest = "--checkpoint state -X request.timeout.ms=300 --to";
      assertRefused(
          wordCount(input.urlAt(nowhere), rest, output.url()), nowhere, "does not answer");
      assertRefused(
          wordCount(lines.getFileName().toString(), rest, output.urlAt(nowhere)),
          output.name,
          nowhere,
          "does not answer");
    }
    assertSucceeded(wordCount(job(kafka.address()), "--until-end"));

    assertThat(output.lines()).containsExactlyInAnyOrder("a\t1", "b\t1", "a\t2");
  }

  /** One writer meets the outage as it sets its marker, the other as it sends its longest word. */
  @Test
  void readersAndWritersWaitOutARestartOfTheBrokerAndSaySo() throws Exception {
    input.send(0, "a");
    try (WeirProcess reader =
        startWordCount(input.url(), "-X request.timeout.ms=" + TIMEOUT_MILLIS)) {
      reader.await("a count", () -> !reader.out().isEmpty());
      try (WeirProcess first = startWriter("x");
          WeirProcess second = startWriter("y")) {
        kafka.broker.stop();
        try {
          type(first, "x\n");
          type(second, "longest\n");
          reader.await("a warning", () -> reader.err().contains("Waiting for a source: Kafka at"));
          for (WeirProcess writer : List.of(first, second)) {
            writer.await(
                "a warning", () -> writer.err().contains("Waiting for kafka:" + output.name));
          }
        } finally {
          kafka.broker.start();
          kafka.awaitCoordinators();
        }

        input.send(1, "a");
        for (WeirProcess writer : List.of(first, second)) {
          writer.input().close();
          assertSucceeded(writer.awaitExit());
        }
      }
      reader.await("another count", () -> reader.out().lines().count() == 2);
      assertThat(reader.terminate().out()).isEqualTo("a\t1\na\t2\n");
    }
    assertThat(output.lines()).containsExactlyInAnyOrder("x\t1", "x\t2", "y\t1", "longest\t1");
  }

  /** Starts a job from standard input to the output topic, and sees its first word through. */
  private WeirProcess startWriter(String word) throws Exception {
    WeirProcess writer =
        startWordCount(
            "- --checkpoint",
            word,
            "--to",
            output.url(),
            "-X request.timeout.ms=" + TIMEOUT_MILLIS);
    try {
      type(writer, word + "\n");
      writer.await("a count", () -> output.lines().contains(word + "\t1"));
      return writer;
    } catch (Exception | AssertionError e) {
      writer.close();
      throw e;
    }
  }

  private static void type(WeirProcess weir, String text) throws IOException {
    weir.input().write(text.getBytes(UTF_8));
    weir.input().flush();
  }

  @ParameterizedTest
  @EnumSource
  void outputIsThereOnceAfterACommitThatGoesUnanswered(BrokerProxy.Loss loss) throws Exception {
    List<String> lines = numbered("line ", 100);
    try (BrokerProxy proxy = new BrokerProxy(kafka.address());
        StreamingContext context = resumingJob().build()) {
      context
          .read(input.source())
          .writeTo(output.sinkAt(proxy.address()).config("max.block.ms", TIMEOUT_MILLIS));
      AtomicInteger published = new AtomicInteger();
      context.addStreamingListener(batch -> published.addAndGet((int) batch.records()));
      context.start();

      proxy.loseNextCommit(loss);
      input.spread(lines);
      Patience.await(
          "all lines",
          () ->
              context.awaitTerminationOrTimeout(Duration.ZERO) || published.get() == lines.size());
      assertThat(proxy.hasLostCommit()).isTrue();
    }
    assertThat(output.values()).containsExactlyInAnyOrderElementsOf(lines);
  }

  @Test
  void outputIsThereOnceAfterTheJobWasDownPastItsTransactionTimeout() throws Exception {
    input.send(0, "a");
    try (BrokerProxy proxy = new BrokerProxy(kafka.address());
        WeirProcess weir = startWordCount(job(proxy.address()), "-X transaction.timeout.ms=2000")) {
      weir.await("a count", () -> !output.lines().isEmpty());
      proxy.loseNextCommit(BrokerProxy.Loss.REQUEST);
      input.send(0, "a b");
      weir.await("a commit", proxy::hasLostCommit);
      weir.kill();
    }
    assertThat(output.lines())
        .as("what is left once the broker has aborted")
        .containsExactly("a\t1");

    assertSucceeded(wordCount(job(kafka.address()), "--until-end"));

    assertThat(output.lines()).containsExactlyInAnyOrder("a\t1", "a\t2", "b\t1");
  }

  @Test
  void sigtermInABacklogPublishesAllThatWasReadAndSucceeds() throws Exception {
    List<String> words = numbered("w", 20_000);
    input.spread(words);
    String job = job(kafka.address()) + " --to counts";

    try (WeirProcess weir = startWordCount(job, "--to - --max-batch 100")) {
      weir.await("some counts", () -> weir.out().lines().count() > 50);
      Result stopped = weir.terminate();

      assertSucceeded(stopped);
      List<String> shown = stopped.out().lines().toList();
      assertThat(output.lines()).containsExactlyInAnyOrderElementsOf(shown);
      assertThat(Counts.partLines(folder.resolve("counts")))
          .containsExactlyInAnyOrderElementsOf(shown);
    }
    assertSucceeded(wordCount(job, "--until-end"));
    assertThat(output.lines()).hasSameSizeAs(words);
    assertThat(Counts.last(output.lines())).isEqualTo(Counts.of(String.join(" ", words)));
  }
}
