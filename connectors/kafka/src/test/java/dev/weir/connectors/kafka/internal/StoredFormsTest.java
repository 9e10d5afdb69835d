package dev.weir.connectors.kafka.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.io.ByteInput;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** What checkpoints hold, and so every later release must still read. */
class StoredFormsTest {
  @Test
  void aPositionNamesItsPartitionOffsetAndTopicId() {
    Place place = new Place(new TopicPartition("a.b-c", 12), "x_-Y", 5_000_000_000L);

    assertThat(Place.parse("kafka:a.b-c/12", "5000000000@x_-Y")).isEqualTo(place);
    assertThat(Place.nameOf(place.partition())).isEqualTo("kafka:a.b-c/12");
    assertThat(place.position()).isEqualTo("5000000000@x_-Y");
  }

  @Test
  void aStagedRecordIsFlagsThenKeyThenValue() {
    assertThat(StagedRecords.read(new ByteInput(new byte[] {1, 1, 'k', 'v'}), "t"))
        .extracting(ProducerRecord::key, ProducerRecord::value)
        .containsExactly(new byte[] {'k'}, new byte[] {'v'});
    assertThat(StagedRecords.read(new ByteInput(new byte[] {0, 'v'}), "t"))
        .extracting(ProducerRecord::key, ProducerRecord::value)
        .containsExactly(null, new byte[] {'v'});
  }
}
