package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.connectors.kafka.StartAt;
import dev.weir.streaming.InvalidJobException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaOptionsTest {
  private final KafkaOptions options = new KafkaOptions();

  @ParameterizedTest
  @CsvSource({
    "2027-01-05T12:00:00Z,2027-01-05T12:00:00Z",
    "2027-01-05T13:00+01:00,2027-01-05T12:00:00Z",
    "2027-01-05T07:00:00-05:00,2027-01-05T12:00:00Z",
    "2027-01-05 12:00,2027-01-05T12:00:00Z",
    "2027-01-05,2027-01-05T00:00:00Z",
    "1700000000000,2023-11-14T22:13:20Z"
  })
  void readsTimesInUtcUnlessTheyNameAnOffset(String typed, Instant meant) {
    options.from = typed;
    assertThat(options.start()).isEqualTo(StartAt.time(meant));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1700000000", "03/04/2026", "group:", "yesterday"})
  void refusesAStartThatCouldBeMisread(String typed) {
    options.from = typed;
    assertThatThrownBy(options::start)
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContaining(typed);
  }

  @Test
  void aSettingOnTheCommandLineWinsOverAFileFromWindows(@TempDir Path folder) throws IOException {
    options.file =
        Files.writeString(
            folder.resolve("client.properties"), "\uFEFFa.b=1\r\nc.d = pässword\r\ne.f=2\r\n");
    options.settings = List.of("e.f=x=y");
    assertThat(options.clientSettings())
        .isEqualTo(Map.of("a.b", "1", "c.d", "pässword", "e.f", "x=y"));
  }

  @Test
  void aMalformedSettingIsNotEchoed() {
    options.settings = List.of("ssl.key.password:hunter2");
    assertThatThrownBy(options::clientSettings)
        .hasMessageContaining("KEY=VALUE")
        .hasMessageNotContaining("hunter2");
  }
}
