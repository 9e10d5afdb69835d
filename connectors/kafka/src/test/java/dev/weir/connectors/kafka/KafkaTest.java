package dev.weir.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Text;
import dev.weir.batch.WeirException;
import dev.weir.streaming.InvalidJobException;
import dev.weir.streaming.Sinks;
import dev.weir.streaming.StreamingContext;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.OutputFormat;
import dev.weir.streaming.connector.WriterId;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What can be told without a broker. The tests that need one are in {@code system-tests}. */
class KafkaTest {
  private static final InputFormat<Text> IN = Text::fromUtf8;
  private static final OutputFormat<String> OUT = (record, out) -> out.print(record);

  /** Malformed, so it is found unknown without asking a name server. */
  private static final String UNKNOWN_HOST = "[:::1]:9092";

  @ParameterizedTest
  @ValueSource(strings = {"", "localhost", "localhost:", "a:1,", "user:secret@localhost:9092"})
  void anAddressThatIsNotHostAndPortIsRefusedWithoutBeingShown(String brokers) {
    assertThatThrownBy(() -> Kafka.source(brokers, "lines", IN))
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContaining("host:port")
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a,", "a b", "a/b", "é"})
  void aNameThatNoTopicCanHaveIsRefused(String topic) {
    assertThatThrownBy(() -> Kafka.source("localhost:1", topic, IN))
        .hasMessageContaining("not the name of a topic");
    assertThatThrownBy(() -> Kafka.sink("localhost:1", topic, OUT))
        .hasMessageContaining("not the name of a topic");
  }

  @Test
  void aSinkKeepsItsNameWhenTheBrokersMove() {
    assertThat(Kafka.sink("localhost:1", "counts", OUT).name()).isEqualTo("kafka:counts");
  }

  @Test
  void aSinkWhoseHostIsUnknownCanBeWaitedFor() {
    assertThatThrownBy(
            () -> Kafka.sink(UNKNOWN_HOST, "counts", OUT).open(new WriterId("job", "sink", 0)))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll(UNKNOWN_HOST, "is unknown");
  }

  @Test
  void aSourceWhoseHostIsUnknownIsRefusedAtTheStart() {
    try (StreamingContext context = StreamingContext.builder().build()) {
      context
          .read(Kafka.source(UNKNOWN_HOST, "lines", IN))
          .writeTo(Sinks.console((line, out) -> out.print(line)));

      assertThatThrownBy(context::start)
          .isInstanceOf(WeirException.class)
          .hasMessage("The host of Kafka at " + UNKNOWN_HOST + " is unknown. Check its name.");
    }
  }
}
