package dev.weir.system.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.streaming.connector.Feed;
import dev.weir.streaming.connector.FeedContext;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.RecordInput;
import dev.weir.streaming.connector.Source;
import dev.weir.streaming.connector.Split;
import dev.weir.streaming.connector.SplitContext;
import dev.weir.streaming.connector.SplitReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Drives a source through the connector contract, as a job with one task would. */
final class DirectFeed implements AutoCloseable {
  record Batch(List<String> values, List<InputRange> ranges) {}

  private record Start(
      Map<String, String> saved,
      boolean untilEnd,
      Charset encoding,
      int parallelism,
      long bufferBytes)
      implements FeedContext {}

  private final Map<String, String> positions = new HashMap<>();
  private final Feed<String> feed;
  private AutoCloseable resident;

  DirectFeed(Source<String> source) throws InterruptedException {
    feed = source.open(new Start(Map.of(), false, UTF_8, 1, 1 << 20));
  }

  /** Reads on until it has some records, and returns that as one batch. */
  Batch nextBatch(long bytesMax, int recordsMin) throws IOException {
    Map<String, InputRange> joined = new HashMap<>();
    List<String> values = new ArrayList<>();
    while (values.size() < recordsMin) {
      for (InputRange range : read(feed.plan(positions::get, bytesMax), bytesMax, values)) {
        positions.put(range.partition(), range.to());
        joined.merge(
            range.partition(),
            range,
            (a, b) ->
                new InputRange(
                    a.partition(),
                    a.from(),
                    b.to(),
                    a.records() + b.records(),
                    a.bytes() + b.bytes(),
                    b.recordsLeft()));
      }
    }
    return new Batch(values, List.copyOf(joined.values()));
  }

  /** Reads ranges again under the smallest limit, which must not cut them short. */
  List<String> reread(List<InputRange> ranges) throws IOException {
    List<String> values = new ArrayList<>();
    read(feed.reread(ranges), 1, values);
    return values;
  }

  private List<InputRange> read(List<Split<String>> splits, long bytesMax, List<String> values)
      throws IOException {
    List<InputRange> ranges = new ArrayList<>();
    for (Split<String> split : splits) {
      try (SplitReader reader = split.open(new Task(bytesMax, values))) {
        while (reader.read()) {
          assertThat(Thread.interrupted()).as("the test is out of time").isFalse();
        }
        ranges.addAll(reader.ranges());
      }
    }
    return ranges;
  }

  @Override
  public void close() {
    feed.close();
    try {
      if (resident != null) {
        resident.close();
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private final class Task implements SplitContext<String> {
    private final long bytesMax;
    private final List<String> values;

    Task(long bytesMax, List<String> values) {
      this.bytesMax = bytesMax;
      this.values = values;
    }

    @Override
    public RecordInput input(InputFormat<String> format, Charset encoding) {
      return (bytes, offset, length) -> values.add(new String(bytes, offset, length, encoding));
    }

    @Override
    public void rejectTooLong() {
      throw new AssertionError("no record is too long");
    }

    @Override
    public long bytesMax() {
      return bytesMax;
    }

    @Override
    public boolean isOutOfTime() {
      return false;
    }

    @Override
    public <R extends AutoCloseable> R resident(int slot, Class<R> type, Supplier<R> maker) {
      if (resident == null) {
        resident = maker.get();
      }
      return type.cast(resident);
    }
  }
}
