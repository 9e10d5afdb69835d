package dev.weir.connectors.kafka.internal;

import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.Split;
import dev.weir.streaming.connector.SplitContext;
import dev.weir.streaming.connector.SplitReader;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;

/**
 * The partitions that one task reads with one consumer, which stays on the worker between batches.
 *
 * @param mayStopEarly false if it must reach the end of every stretch, whatever the batch's limits
 */
record TopicSplit<T>(
    ClientSettings settings,
    int slot,
    List<Stretch> stretches,
    boolean mayStopEarly,
    PartitionFetcher.Limits limits,
    InputFormat<T> format,
    String encoding)
    implements Split<T> {

  static final long NO_END = Long.MAX_VALUE;

  /** A partition from a place up to but not including an offset. */
  record Stretch(Place from, long end) implements Serializable {}

  @Override
  public SplitReader open(SplitContext<T> context) {
    PartitionFetcher fetcher =
        context.resident(
            slot, PartitionFetcher.class, () -> new PartitionFetcher(settings, limits));
    fetcher.moveTo(stretches);
    return new TopicReader(
        fetcher, context, context.input(format, Charset.forName(encoding)), mayStopEarly);
  }
}
