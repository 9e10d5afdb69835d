package dev.weir.system.kafka;

import java.io.IOException;
import java.util.Map;

/** One real Kafka broker on this machine. */
interface Broker {
  /** What a single broker needs, and what spares the tests long waits. */
  Map<String, String> SETTINGS =
      Map.of(
          "offsets.topic.replication.factor", "1",
          "offsets.topic.num.partitions", "1",
          "transaction.state.log.replication.factor", "1",
          "transaction.state.log.min.isr", "1",
          "transaction.state.log.num.partitions", "1",
          "transaction.abort.timed.out.transaction.cleanup.interval.ms", "200",
          "log.cleaner.backoff.ms", "100",
          "log.cleaner.dedupe.buffer.size", "2097152",
          // Some records carry times long past.
          "log.retention.ms", "-1");

  /** Returns {@code host:port}, which stays the same through a stop. */
  String address();

  /** Stops answering, and keeps the data. */
  void stop();

  /** Answers again after {@link #stop}. */
  void start();

  /** Stops for good, and leaves nothing behind. */
  void discard() throws IOException;
}
