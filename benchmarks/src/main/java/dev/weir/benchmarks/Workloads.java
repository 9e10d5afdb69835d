package dev.weir.benchmarks;

import dev.weir.batch.Aggregators;
import dev.weir.batch.Pair;
import dev.weir.batch.Text;
import dev.weir.connectors.Formats;
import dev.weir.connectors.kafka.Kafka;
import dev.weir.streaming.DStream;
import dev.weir.streaming.StreamingContext;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.Source;
import java.util.Arrays;

/**
 * Runs one workload as a user would write it. The environment names it in {@code WORKLOAD}, the
 * broker in {@code BOOTSTRAP}, the topics in {@code IN} and {@code OUT}, and the checkpoint in
 * {@code STATE}. {@code VARIANT=spark} picks plain strings and lambdas instead of the fast path.
 */
public final class Workloads {
  private Workloads() {}

  /** Runs the workload to the end of its input. */
  public static void main(String[] args) throws InterruptedException {
    String workload = setting("WORKLOAD");
    if (!workload.equals("wordcount")) {
      throw new IllegalArgumentException("There is no workload " + workload + "; use wordcount.");
    }
    try (StreamingContext context =
        StreamingContext.builder().checkpoint(setting("STATE")).untilEnd(true).build()) {
      if ("spark".equals(System.getenv("VARIANT"))) {
        countAndWrite(
            context
                .read(input(Formats.string()))
                .flatMap(line -> Arrays.asList(line.split(" ", -1)).iterator()));
      } else {
        countAndWrite(context.read(input(Formats.text())).<Text>mapMulti(Text::forEachWord));
      }
      context.run();
    }
  }

  private static <T> Source<T> input(InputFormat<T> format) {
    return Kafka.source(setting("BOOTSTRAP"), setting("IN"), format);
  }

  private static <W> void countAndWrite(DStream<W> words) {
    words
        .keyBy(word -> word)
        .aggregate(Aggregators.count())
        .writeTo(
            Kafka.sink(setting("BOOTSTRAP"), setting("OUT"), Formats.text(Pair<W, Long>::value))
                .key(Pair::key));
  }

  private static String setting(String name) {
    String value = System.getenv(name);
    if (value == null) {
      throw new IllegalArgumentException("Set " + name + " in the environment.");
    }
    return value;
  }
}
