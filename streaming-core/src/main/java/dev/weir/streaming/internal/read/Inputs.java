package dev.weir.streaming.internal.read;

import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.internal.support.Quietly;
import dev.weir.checkpoint.internal.log.Commit;
import dev.weir.checkpoint.internal.log.Names;
import dev.weir.checkpoint.internal.store.BlobStore;
import dev.weir.streaming.InvalidJobException;
import dev.weir.streaming.connector.Backlog;
import dev.weir.streaming.connector.Feed;
import dev.weir.streaming.connector.FeedContext;
import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.Positions;
import dev.weir.streaming.connector.Split;
import dev.weir.streaming.internal.graph.SourceStream;
import dev.weir.streaming.internal.setup.BadRecords;
import dev.weir.streaming.internal.setup.Environment;
import dev.weir.streaming.internal.setup.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job's open sources, seen as one. The loop's thread calls it, except for {@link #committed}. */
public final class Inputs implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Inputs.class);
  private static final long FIRST_BATCH_BYTES = 512 << 10;
  private static final int GROWTH_MAX = 8;

  /** Parts a partition's name from its source's, and is the one character that no path can hold. */
  private static final String SCOPE_MARK = "\0";

  /**
   * What a batch read.
   *
   * @param ranges one for each partition that moved
   */
  public record Intake(List<Commit.Range> ranges, Backlog backlog) {}

  private final Settings settings;
  private final Environment environment;
  private final BadRecords badRecords;
  private final List<Input<?>> inputs = new ArrayList<>();
  private final Map<String, Input<?>> readers = new HashMap<>();
  private long expectedBytes = FIRST_BATCH_BYTES;
  private boolean stopping;

  /** What the checkpoint held when it was loaded, until the sources have been told. */
  private volatile Map<String, String> loadedPositions = Map.of();

  public Inputs(Settings settings, Environment environment, BadRecords badRecords) {
    this.settings = settings;
    this.environment = environment;
    this.badRecords = badRecords;
  }

  /** Opens a source; {@code contexts} gives the context for a scope and the positions in it. */
  public <T> void open(
      SourceStream<T> stream,
      String name,
      Map<String, String> saved,
      BiFunction<Map<String, String>, String, FeedContext> contexts)
      throws InterruptedException {
    String scope = name.isEmpty() ? "" : SCOPE_MARK + name;
    Map<String, String> inScope = new HashMap<>();
    saved.forEach(
        (partition, position) -> {
          if (scope.isEmpty() ? !partition.contains(SCOPE_MARK) : partition.endsWith(scope)) {
            inScope.put(partition.substring(0, partition.length() - scope.length()), position);
          }
        });
    Feed<T> feed = stream.source().open(contexts.apply(inScope, scope));
    inputs.add(new Input<>(stream, scope, feed, inScope));
  }

  private static Positions within(String scope, Map<String, String> positions) {
    return partition -> positions.get(partition + scope);
  }

  /** Returns empty ranges that fix where new and corrected partitions start. */
  public List<Commit.Range> startRanges(Map<String, String> positions) {
    loadedPositions = Map.copyOf(positions);
    List<Commit.Range> ranges = new ArrayList<>();
    for (Input<?> input : inputs) {
      input.ended = input.abandoned;
      for (Map.Entry<String, String> start : input.feed.startPositions().entrySet()) {
        String partition = claim(start.getKey(), input);
        if (!positions.containsKey(partition)) {
          ranges.add(new Commit.Range(partition, start.getValue(), start.getValue(), 0, 0));
        }
      }
      input
          .feed
          .corrections()
          .forEach(
              (partition, position) -> {
                // After a reload, the correction may be committed already, and read past.
                String now = positions.get(partition + input.scope);
                if (now != null && now.equals(input.savedAtOpen.get(partition))) {
                  ranges.add(new Commit.Range(partition + input.scope, position, position, 0, 0));
                }
              });
    }
    return ranges;
  }

  /**
   * Warns of logged lines that no source of this job will read. Call it after {@link #startRanges}.
   */
  public void warnOfStrandedInput(Map<String, String> positions, BlobStore store) {
    positions.forEach(
        (partition, position) -> {
          if (partition.startsWith(Names.INPUT)
              && !readers.containsKey(partition)
              && store.get(Names.chunk(partition, Long.parseLong(position))) != null) {
            LOG.warn(
                "The checkpoint holds lines that a {} source received and no batch has read. They wait there for a job with that source.",
                partition.substring(Names.INPUT.length()).replace(SCOPE_MARK, " "));
          }
        });
  }

  private String claim(String partition, Input<?> input) {
    String scoped = partition + input.scope;
    Input<?> earlier = readers.putIfAbsent(scoped, input);
    if (earlier != null && earlier != input) {
      throw new InvalidJobException(
          "Two sources of this job would share the position of %s. Call named(..) on the newer one."
              .formatted(partition));
    }
    return scoped;
  }

  /** Returns the next batch of a source. */
  @SuppressWarnings("unchecked") // the input was opened from this stream
  public <T> SourceNode<T> plan(SourceStream<T> stream, Map<String, String> positions) {
    int index = 0;
    while (inputs.get(index).stream != stream) {
      index++;
    }
    Input<T> input = (Input<T>) inputs.get(index);
    long bytesMax = Math.max(1, settings.maxBatchBytes() / inputs.size());
    List<Split<T>> splits =
        input.ended
            ? List.of()
            : input.feed.plan(within(input.scope, positions), Math.min(bytesMax, expectedBytes));
    return new SourceNode<>(
        index, splits, new SourceNode.ReadRules(bytesMax, settings.encoding().name(), badRecords));
  }

  /**
   * Joins what the tasks read, and has each source check it. It does not change {@code positions}.
   */
  public Intake afterRead(
      List<SourceNode.Reading> readings, Map<String, String> positions, long computeNanos)
      throws InterruptedException {
    Map<String, Commit.Range> moved = new LinkedHashMap<>();
    long recordsLeft = 0;
    long bytesLeft = 0;
    for (int index = 0; index < inputs.size(); index++) {
      Input<?> input = inputs.get(index);
      if (input.ended) {
        continue;
      }
      List<InputRange> read = new ArrayList<>();
      for (SourceNode.Reading reading : readings) {
        read.addAll(reading.source() == index ? reading.ranges() : List.of());
      }
      read.forEach(range -> join(range, claim(range.partition(), input), moved));
      Backlog backlog =
          askPatiently(
              input, read, partition -> positionAfter(partition + input.scope, moved, positions));
      input.ended = backlog.ended();
      recordsLeft += backlog.records();
      bytesLeft += backlog.bytes();
    }
    pace(moved.values().stream().mapToLong(Commit.Range::bytes).sum(), computeNanos);
    return new Intake(
        List.copyOf(moved.values()), new Backlog(recordsLeft, bytesLeft, haveEnded()));
  }

  private static void join(InputRange range, String partition, Map<String, Commit.Range> moved) {
    if (!range.from().equals(range.to())) {
      moved.merge(
          partition,
          new Commit.Range(partition, range.from(), range.to(), range.records(), range.bytes()),
          (a, b) ->
              new Commit.Range(
                  partition, a.from(), b.to(), a.records() + b.records(), a.bytes() + b.bytes()));
    }
  }

  private static @Nullable String positionAfter(
      String partition, Map<String, Commit.Range> moved, Map<String, String> positions) {
    Commit.Range range = moved.get(partition);
    return range == null ? positions.get(partition) : range.to();
  }

  private Backlog askPatiently(Input<?> input, List<InputRange> read, Positions positions)
      throws InterruptedException {
    for (int failures = 0; ; failures++) {
      try {
        return input.feed.afterRead(read, positions);
      } catch (IOException e) {
        if (failures == 0) {
          LOG.warn("Waiting for a source: {}.", Causes.describe(e));
        }
        environment.backOff(failures);
      }
    }
  }

  /** Aims the next batch at the time that a batch may read for. */
  private void pace(long bytes, long computeNanos) {
    if (bytes > 0) {
      // Many small files fill a batch with fewer bytes than were asked for.
      double atThisRate =
          (double) Math.max(bytes, expectedBytes)
              * SplitCursor.READ_NANOS
              / Math.max(1, computeNanos);
      long next = (long) Math.min(atThisRate, (double) GROWTH_MAX * expectedBytes);
      expectedBytes = Math.min(settings.maxBatchBytes(), Math.max(FIRST_BATCH_BYTES / 8, next));
    }
  }

  public boolean haveEnded() {
    return inputs.stream().allMatch(input -> input.ended);
  }

  /** Reads no more, except what would be lost otherwise. */
  public void stop() {
    if (!stopping) {
      stopping = true;
      for (Input<?> input : inputs) {
        input.abandoned = !input.feed.drain();
        input.ended |= input.abandoned;
      }
    }
  }

  /** Tells the sources which positions a commit has made durable. */
  public void committed(Commit commit) {
    // A reload may find a commit that seemed to fail, and of which the sources never heard.
    Map<String, String> positions = new HashMap<>(loadedPositions);
    loadedPositions = Map.of();
    commit.ranges().forEach(range -> positions.put(range.partition(), range.to()));
    inputs.forEach(input -> input.feed.committed(within(input.scope, positions)));
  }

  @Override
  public void close() {
    inputs.forEach(input -> Quietly.close(input.feed));
  }

  private static final class Input<T> {
    final SourceStream<T> stream;
    final String scope;
    final Feed<T> feed;
    final Map<String, String> savedAtOpen;
    boolean ended;
    boolean abandoned;

    Input(SourceStream<T> stream, String scope, Feed<T> feed, Map<String, String> savedAtOpen) {
      this.savedAtOpen = savedAtOpen;
      this.stream = stream;
      this.scope = scope;
      this.feed = feed;
    }
  }
}
