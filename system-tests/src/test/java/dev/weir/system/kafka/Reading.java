package dev.weir.system.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.streaming.BatchInfo;
import dev.weir.streaming.Sinks;
import dev.weir.streaming.StreamingContext;
import dev.weir.streaming.connector.Source;
import dev.weir.system.Patience;
import dev.weir.system.WeirProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/** A job in this JVM that collects what it reads. */
final class Reading implements AutoCloseable {
  private final StreamingContext context;
  private final List<String> values = Collections.synchronizedList(new ArrayList<>());
  final List<BatchInfo> batches = new CopyOnWriteArrayList<>();

  private Reading(StreamingContext.Builder job, Source<String> source) {
    context = job.build();
    context.addStreamingListener(batches::add);
    context
        .read(source)
        .writeTo(
            Sinks.display(
                "values",
                (value, out) -> out.writeString(value),
                records -> records.forEach(record -> values.add(record.readString()))));
  }

  static Reading start(StreamingContext.Builder job, Source<String> source)
      throws InterruptedException {
    Reading reading = new Reading(job, source);
    try {
      reading.context.start();
      return reading;
    } catch (RuntimeException e) {
      reading.close();
      throw e;
    }
  }

  /** Returns the values that a job reads until the end. */
  static List<String> toEnd(StreamingContext.Builder job, Source<String> source) throws Exception {
    try (Reading reading = start(job.untilEnd(true), source)) {
      reading.awaitEnd();
      return reading.values();
    }
  }

  List<String> values() {
    return List.copyOf(values);
  }

  /** Waits for a condition, and throws the job's failure if that comes first. */
  void await(String what, Callable<Boolean> condition) throws Exception {
    Patience.await(
        what,
        () -> {
          context.awaitTerminationOrTimeout(Duration.ZERO);
          return condition.call();
        });
  }

  List<String> awaitValues(int count) throws Exception {
    await(count + " values", () -> values.size() >= count);
    return values();
  }

  void awaitEnd() throws InterruptedException {
    assertThat(context.awaitTerminationOrTimeout(WeirProcess.PATIENCE))
        .as("the job has ended")
        .isTrue();
  }

  @Override
  public void close() {
    context.close();
  }
}
