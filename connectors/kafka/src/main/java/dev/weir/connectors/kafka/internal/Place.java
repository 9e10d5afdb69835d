package dev.weir.connectors.kafka.internal;

import java.io.Serializable;
import org.apache.kafka.common.TopicPartition;

/**
 * A position in a partition. It holds the topic's id, since a consumer does not notice when a topic
 * is deleted and made again.
 */
record Place(TopicPartition partition, String topicId, long offset) implements Serializable {
  private static final String PREFIX = "kafka:";

  static String nameOf(TopicPartition partition) {
    return PREFIX + partition.topic() + "/" + partition.partition();
  }

  static Place parse(String name, String position) {
    int slash = name.lastIndexOf('/');
    int at = position.indexOf('@');
    return new Place(
        new TopicPartition(
            name.substring(PREFIX.length(), slash), Integer.parseInt(name.substring(slash + 1))),
        position.substring(at + 1),
        Long.parseLong(position.substring(0, at)));
  }

  Place at(long otherOffset) {
    return new Place(partition, topicId, otherOffset);
  }

  String position() {
    return offset + "@" + topicId;
  }
}
