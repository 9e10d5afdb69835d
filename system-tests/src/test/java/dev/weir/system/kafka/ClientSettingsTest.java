package dev.weir.system.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.system.WeirProcess.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings of the Kafka client, and the secrets among them. */
class ClientSettingsTest extends WithKafka {
  private static final String SECRET = "hunter2swordfish";
  private static final String LOGIN =
      "sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=\"u\" ";
  private static final String SASL = "security.protocol=SASL_PLAINTEXT\nsasl.mechanism=PLAIN\n";

  private Topic input;
  private Topic output;

  @BeforeEach
  void createTopics() throws Exception {
    input = kafka.newTopic(1);
    output = kafka.newTopic(1);
    input.send(0, "a");
  }

  private Result runWith(String address, String file, String more) throws Exception {
    Files.writeString(folder.resolve("client.properties"), file);
    return wordCount(
        input.urlAt(address),
        "--to",
        output.urlAt(address),
        "--checkpoint state --until-end --kafka-config client.properties",
        more);
  }

  @Test
  void theFileReachesEveryClientAndTheCommandLineWinsOverIt() throws Exception {
    try (BrokerProxy proxy = new BrokerProxy(kafka.address())) {
      assertSucceeded(runWith(proxy.address(), "client.id=from-file", "--threads 1"));
      assertThat(proxy.clientIds()).containsExactly("from-file");
    }
    input.send(0, "a");
    try (BrokerProxy proxy = new BrokerProxy(kafka.address())) {
      assertSucceeded(runWith(proxy.address(), "client.id=from-file", "-X client.id=typed"));
      assertThat(proxy.clientIds()).containsExactly("typed");
    }
  }

  @Test
  void aSettingThatWouldBreakTheGuaranteesIsLeftOutAloud() throws Exception {
    try (KafkaProducer<byte[], byte[]> writer = kafka.newTransactionalProducer()) {
      writer.beginTransaction();
      Topic.send(writer, List.of(input.record(0, "aborted")));
      writer.abortTransaction();
    }
    input.awaitTransactionsEnded();

    Result result =
        wordCount(input.url(), "--until-end -X isolation.level=read_uncommitted -X lingr.ms=1");

    assertThat(result.out()).isEqualTo("a\t1\n");
    assertThat(result.err()).contains("isolation.level is left out", "no setting lingr.ms");
  }

  @ParameterizedTest
  @CsvSource({"default.api.timeout.ms, 9000", "request.timeout.ms, 200000"})
  void oneTimeoutCanBeSetWithoutTheOthers(String key, String millis) throws Exception {
    assertThat(Reading.toEnd(job(), input.source().config(key, millis))).containsExactly("a");
    copy(job(), input, output.sink().config(key, millis));
    assertThat(output.values()).containsExactly("a");
  }

  @Test
  void aJobThatRunsLeavesNoSecretInItsOutputOrCheckpoint() throws Exception {
    // The last line is a secret that has lost the backslash before it.
    String file = LOGIN + "password=\"" + SECRET + "\";\nssl.key.password=\n" + SECRET + ".more\n";

    Result result = runWith(kafka.address(), file, "--verbose -X ssl.keystore.password=" + SECRET);

    assertSucceeded(result);
    assertNoSecret(result);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // The broker knows no SASL; the login lacks a key; the key store is not there.
        SASL + LOGIN + "password=\"" + SECRET + "\";",
        SASL + LOGIN + SECRET + ";",
        "security.protocol=SSL\nssl.keystore.location=missing.jks\nssl.keystore.password=" + SECRET
      })
  void aJobThatFailsShowsNoSecret(String file) throws Exception {
    Result result = runWith(kafka.address(), file, "--verbose");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).containsPattern("weir: .*Kafka at .*Check ");
    assertNoSecret(result);
  }

  private void assertNoSecret(Result result) throws IOException {
    assertThat(result.out() + result.err()).doesNotContain(SECRET);
    try (Stream<Path> paths = Files.walk(folder.resolve("state"))) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1).contains(SECRET))
            .as("%s holds the secret", file)
            .isFalse();
      }
    }
  }
}
