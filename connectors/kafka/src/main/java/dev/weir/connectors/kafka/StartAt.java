package dev.weir.connectors.kafka;

import java.time.Instant;

/** Where a source starts in a topic that its checkpoint has not met. */
public sealed interface StartAt {
  /** Starts at the oldest record that the topic holds. */
  static StartAt earliest() {
    return new Earliest();
  }

  /** Starts after the newest record. */
  static StartAt latest() {
    return new Latest();
  }

  /** Starts at the first record with this timestamp or a later one. */
  static StartAt time(Instant time) {
    return new Time(time);
  }

  /**
   * Starts where a consumer group left off, and at the oldest record of partitions that it never
   * read.
   */
  static StartAt group(String id) {
    return new Group(id);
  }

  /** See {@link #earliest}. */
  record Earliest() implements StartAt {}

  /** See {@link #latest}. */
  record Latest() implements StartAt {}

  /** See {@link #time}. */
  record Time(Instant time) implements StartAt {}

  /** See {@link #group}. */
  record Group(String id) implements StartAt {}
}
