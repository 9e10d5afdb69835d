package dev.weir.system.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.WeirException;
import dev.weir.system.Patience;
import dev.weir.system.WeirProcess.Result;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How a job knows what a topic has had from it. */
class MarkerTest extends WithKafka {
  private Topic input;
  private Topic output;

  @BeforeEach
  void createTopics() throws Exception {
    input = kafka.newTopic(1);
    output = kafka.newTopic(1);
  }

  @Test
  void aFreshCheckpointAddsAllOfItsOutputToEarlierOutput() throws Exception {
    input.send(0, "a", "b");
    copy(resumingJob(), input, output.sink());
    copy(job().checkpoint(folder.resolve("fresh").toString()), input, output.sink());
    input.send(0, "c");
    copy(resumingJob(), input, output.sink());

    assertThat(output.values()).containsExactly("a", "b", "a", "b", "c");
  }

  @Test
  void aMissingTopicIsMadeByABrokerThatAllowsIt() throws Exception {
    Topic missing = kafka.missingTopic();
    input.send(0, "a");

    copy(job(), input, missing.sink());

    missing.awaitPartitions(1);
    assertThat(missing.values()).containsExactly("a");
  }

  @Test
  void aLostMarkerStopsNothingIfNothingIsOwed() throws Exception {
    input.send(0, "a");
    copy(resumingJob(), input, output.sink());
    deleteMarker();
    input.send(0, "b");

    copy(resumingJob(), input, output.sink());

    assertThat(output.values()).containsExactly("a", "b");
  }

  @Test
  void aLostMarkerWithOwedOutputIsRefusedUntilThatIsGivenUp() throws Exception {
    String job = "%s --to %s --checkpoint state --until-end".formatted(input.url(), output.url());
    input.send(0, "x".repeat(2000));
    assertRefused(wordCount(job, "-X max.request.size=1000"), "rejects a record");
    deleteMarker();
    input.send(0, "later");

    assertRefused(
        wordCount(job), "has lost its marker", "--drop-output 'kafka:" + output.name + "'");
    assertThat(output.lines()).isEmpty();
    Result dropped = wordCount(job, "--drop-output", output.url());

    assertSucceeded(dropped);
    assertThat(dropped.err()).contains("Gave up");
    assertThat(output.lines()).containsExactly("later\t1");
  }

  @Test
  void aMarkerThatAToolHasResetStopsTheJob() throws Exception {
    input.send(0, "a");
    copy(resumingJob(), input, output.sink());
    kafka
        .admin
        .alterConsumerGroupOffsets(
            markerGroup(), Map.of(output.partition(0), new OffsetAndMetadata(0)))
        .all()
        .get();
    input.send(0, "b");

    assertThatThrownBy(() -> copy(resumingJob(), input, output.sink()))
        .isInstanceOf(WeirException.class)
        .hasMessageContaining("does not fit the checkpoint");
    assertThat(output.values()).containsExactly("a");
  }

  private void deleteMarker() throws Exception {
    kafka.admin.deleteConsumerGroups(List.of(markerGroup())).all().get();
  }

  /** Returns the group that holds the marker, once no transaction is about to change that. */
  private String markerGroup() throws Exception {
    Patience.await(
        "the job's last transaction",
        () ->
            kafka.admin.listTransactions().all().get().stream()
                .noneMatch(transaction -> transaction.state().name().startsWith("PREPARE")));
    for (GroupListing group : kafka.admin.listGroups().all().get()) {
      if (kafka
          .admin
          .listConsumerGroupOffsets(group.groupId())
          .partitionsToOffsetAndMetadata()
          .get()
          .containsKey(output.partition(0))) {
        return group.groupId();
      }
    }
    throw new AssertionError("No group has a marker for " + output.name);
  }
}
