package dev.weir.connectors.kafka.internal;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.WeirException;
import dev.weir.connectors.kafka.StartAt;
import dev.weir.streaming.connector.Backlog;
import dev.weir.streaming.connector.Feed;
import dev.weir.streaming.connector.FeedContext;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.Positions;
import dev.weir.streaming.connector.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shares the partitions of some topics among a job's tasks, and watches the topics for changes. */
public final class TopicFeed<T> implements Feed<T> {
  private static final Logger LOG = LoggerFactory.getLogger(TopicFeed.class);
  private static final long IDLE_CHECK_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final int FETCH_BYTES_MAX = 8 << 20;

  private final ClientSettings settings;
  private final List<String> topics;
  private final InputFormat<T> format;
  private final FeedContext context;
  private final Cluster cluster;

  /** Every known partition, in a lasting order, with where it starts if the job has no position. */
  private final Map<TopicPartition, Place> starts = new LinkedHashMap<>();

  /** Where each partition ends; empty unless the job runs until the end. */
  private Map<TopicPartition, Long> ends = Map.of();

  private @Nullable Future<Map<String, TopicDescription>> idleCheck;
  private long checkedAtNanos;
  private boolean outageIsLogged;

  private TopicFeed(
      ClientSettings settings, List<String> topics, InputFormat<T> format, FeedContext context) {
    this.settings = settings;
    this.topics = topics;
    this.format = format;
    this.context = context;
    try {
      this.cluster = new Cluster(settings);
    } catch (IOException e) {
      throw Failures.lasting(e);
    }
  }

  public static <T> Feed<T> open(
      ClientSettings settings,
      List<String> topics,
      InputFormat<T> format,
      StartAt start,
      FeedContext context)
      throws InterruptedException {
    TopicFeed<T> feed = new TopicFeed<>(settings, topics, format, context);
    boolean opened = false;
    try {
      feed.discover(feed.cluster.describe(topics), start);
      if (context.untilEnd()) {
        feed.ends = feed.cluster.offsets(feed.starts.keySet(), StartAt.latest());
      }
      opened = true;
      return feed;
    } catch (IOException e) {
      throw Failures.lasting(e);
    } finally {
      if (!opened) {
        feed.close();
      }
    }
  }

  /** Checks that the topics are still the same ones, and finds where new partitions start. */
  private void discover(Collection<TopicDescription> described, StartAt start)
      throws IOException, InterruptedException {
    Map<TopicPartition, String> topicIds = new LinkedHashMap<>();
    Set<TopicPartition> ofNewTopics = new HashSet<>();
    Set<TopicPartition> added = new HashSet<>();
    for (TopicDescription topic : described) {
      String id = topic.topicId().toString();
      Place first = known(new TopicPartition(topic.name(), 0));
      if (first != null && !first.topicId().equals(id)) {
        throw new WeirException(
            "The topic \"%s\" is not the one that this job has been reading: it was deleted and made again, or this is another cluster. Start over with another --checkpoint folder."
                .formatted(topic.name()));
      }
      for (int index = 0; index < topic.partitions().size(); index++) {
        TopicPartition partition = new TopicPartition(topic.name(), index);
        topicIds.put(partition, id);
        if (known(partition) == null) {
          (first == null ? ofNewTopics : added).add(partition);
        }
      }
    }
    Map<TopicPartition, Long> offsets = new HashMap<>(cluster.offsets(ofNewTopics, start));
    offsets.putAll(cluster.offsets(added, StartAt.earliest()));
    topicIds.forEach(
        (partition, id) -> {
          Long offset = offsets.get(partition);
          starts.put(
              partition,
              offset == null ? requireNonNull(known(partition)) : new Place(partition, id, offset));
        });
    checkedAtNanos = System.nanoTime();
  }

  private @Nullable Place known(TopicPartition partition) {
    Place start = starts.get(partition);
    return start != null ? start : placeIn(context.saved()::get, partition);
  }

  private static @Nullable Place placeIn(Positions positions, TopicPartition partition) {
    String name = Place.nameOf(partition);
    String position = positions.of(name);
    return position == null ? null : Place.parse(name, position);
  }

  @Override
  public Map<String, String> startPositions() {
    Map<String, String> positions = new LinkedHashMap<>();
    starts.forEach((partition, start) -> positions.put(Place.nameOf(partition), start.position()));
    return positions;
  }

  @Override
  public List<Split<T>> plan(Positions positions, long expectedBytes) {
    int tasks = Math.min(context.parallelism(), starts.size());
    List<List<TopicSplit.Stretch>> shares =
        Stream.<List<TopicSplit.Stretch>>generate(ArrayList::new).limit(tasks).toList();
    int index = 0;
    for (Place start : starts.values()) {
      Place from = Objects.requireNonNullElse(placeIn(positions, start.partition()), start);
      long end = context.untilEnd() ? ends.getOrDefault(start.partition(), 0L) : TopicSplit.NO_END;
      shares.get(index++ % tasks).add(new TopicSplit.Stretch(from, end));
    }
    return IntStream.range(0, tasks).mapToObj(slot -> split(slot, shares.get(slot), true)).toList();
  }

  @Override
  public List<Split<T>> reread(List<InputRange> ranges) {
    List<TopicSplit.Stretch> stretches = new ArrayList<>();
    for (InputRange range : ranges) {
      stretches.add(
          new TopicSplit.Stretch(
              Place.parse(range.partition(), range.from()),
              Place.parse(range.partition(), range.to()).offset()));
    }
    return List.of(split(0, stretches, false));
  }

  private Split<T> split(int slot, List<TopicSplit.Stretch> stretches, boolean mayStopEarly) {
    int fetchBytes =
        (int)
            Math.max(
                64 << 10, Math.min(FETCH_BYTES_MAX, context.bufferBytes() / context.parallelism()));
    // A last resort, which the client logs; so it goes by the heap, and not by the budget.
    long pollBytes =
        Math.max(2L * fetchBytes, Runtime.getRuntime().maxMemory() / 8 / context.parallelism());
    return new TopicSplit<>(
        settings,
        slot,
        stretches,
        mayStopEarly,
        new PartitionFetcher.Limits(fetchBytes, pollBytes),
        format,
        context.encoding().name());
  }

  @Override
  public Backlog afterRead(List<InputRange> read, Positions positions)
      throws IOException, InterruptedException {
    if (read.stream().anyMatch(range -> !range.from().equals(range.to()))) {
      // Asked after the reading, the same id proves that the records came from the same topic.
      discover(cluster.describe(topics), StartAt.earliest());
      noteReachable();
    } else {
      checkWhileIdle();
    }
    long left = read.stream().mapToLong(InputRange::recordsLeft).sum();
    return new Backlog(left, 0, context.untilEnd() && left == 0);
  }

  /** Never waits for a broker that is away, so that the job can still stop and tend its sinks. */
  private void checkWhileIdle() throws InterruptedException {
    Future<Map<String, TopicDescription>> check = idleCheck;
    if (check == null && System.nanoTime() - checkedAtNanos > IDLE_CHECK_NANOS) {
      idleCheck = cluster.startDescribing(topics);
    }
    if (check == null || !check.isDone()) {
      return;
    }
    idleCheck = null;
    try {
      discover(awaitOrAskAgain(check), StartAt.earliest());
      noteReachable();
    } catch (IOException e) {
      if (!outageIsLogged) {
        LOG.warn("Waiting for a source: {}.", e.getMessage());
        outageIsLogged = true;
      }
    }
  }

  private Collection<TopicDescription> awaitOrAskAgain(Future<Map<String, TopicDescription>> check)
      throws IOException, InterruptedException {
    try {
      return cluster.await(check).values();
    } catch (IOException e) {
      if (Failures.isCausedBy(e, UnknownTopicOrPartitionException.class)) {
        return cluster.describe(topics);
      }
      throw e;
    }
  }

  private void noteReachable() {
    if (outageIsLogged) {
      LOG.info("Kafka at {} answers again.", settings.brokers());
      outageIsLogged = false;
    }
  }

  @Override
  public void close() {
    cluster.close();
  }
}
