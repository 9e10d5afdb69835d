package dev.weir.streaming.simulation;

import dev.weir.batch.Aggregator;
import dev.weir.batch.Aggregators;
import dev.weir.batch.Pair;
import dev.weir.streaming.DStream;
import dev.weir.streaming.RunningAggregate;
import dev.weir.streaming.StreamingContext;
import dev.weir.streaming.connector.OutputFormat;
import dev.weir.streaming.connector.Sink;
import dev.weir.streaming.internal.sink.FolderSink;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;

/**
 * The simulated job. It gives each record a random word, writes these events to some sinks, and the
 * running count of each word to others. A sink whose name starts with a slash is a folder. A test
 * may change any field between launches.
 */
final class CountingJob {
  List<String> eventSinks = List.of("events", "/events");
  List<String> countSinks = List.of("counts", "/counts");
  String stateName = "words";
  Aggregator<String, Long> aggregator = Aggregators.count();
  int words = 5;

  /** Large keys that only the first record counts, so that a snapshot takes several commits. */
  int ballastKeys;

  int partitions = 2;
  long recordsPerPartition = 8;
  int recordsPerBatch = 2;
  LongSupplier arrived = () -> Long.MAX_VALUE;

  /** How far the clock moves with each batch. */
  long batchMillis = 1000;

  int threads = 2;
  CommitTiming timing = CommitTiming.AT_ONCE;
  long publishBytes = 1 << 20;
  long rollMillis = Duration.ofHours(24).toMillis();
  long rollBytes = 1 << 20;
  UnaryOperator<StreamingContext.Builder> settings = builder -> builder;

  static String wordOf(String event) {
    return event.substring(event.indexOf(' ') + 1);
  }

  /** Makes the source fall silent after so many records, and never end. */
  void idleAfter(long records) {
    recordsPerPartition = Integer.MAX_VALUE;
    arrived = () -> records;
    batchMillis = 0;
  }

  StreamingContext.Builder configure(StreamingContext.Builder builder) {
    return settings.apply(builder.checkpoint("simulated").threads(threads).memory(16 << 20));
  }

  RunningAggregate<String, Long> declare(SimulatedProcess process) {
    World world = process.world;
    Runnable passTime =
        () -> {
          process.step("batch computed");
          world.clockMillis += batchMillis;
        };
    DStream<String> events =
        process
            .context
            .read(
                new NumberedSource(
                    partitions, arrived, recordsPerPartition, recordsPerBatch, passTime))
            .map(
                id -> {
                  process.stepOrFail("function map");
                  return id + " w" + world.random.nextInt(words);
                });
    for (String sink : eventSinks) {
      events.writeTo(sink(sink, process, (event, out) -> out.print(event)));
    }
    RunningAggregate<String, Long> counts =
        events
            .<String>mapMulti(this::keysOf)
            .keyBy(key -> key)
            .aggregate(aggregator)
            .named(stateName);
    DStream<Pair<String, Long>> wordCounts = counts.filter(count -> count.key().startsWith("w"));
    for (String sink : countSinks) {
      wordCounts.writeTo(
          sink(
              sink,
              process,
              (count, out) -> {
                // Fails a task that has already changed its shard.
                process.stepOrFail("function format");
                out.print(count.key() + "=" + count.value());
              }));
    }
    return counts;
  }

  void keysOf(String event, Consumer<String> keys) {
    keys.accept(wordOf(event));
    for (int key = 0; key < ballastKeys && event.startsWith("0:0 "); key++) {
      keys.accept(key + "-".repeat(4000));
    }
  }

  private <T> Sink<T> sink(String name, SimulatedProcess process, OutputFormat<T> format) {
    World world = process.world;
    return World.isFolder(name)
        ? new FolderSink<>(world.disk.storageFor(process), name, format, rollMillis, rollBytes)
        : world.table(name).sinkFor(process, format);
  }
}
