package dev.weir.connectors.kafka.internal;

import static java.util.Objects.requireNonNull;

import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.RecordInput;
import dev.weir.streaming.connector.SplitContext;
import dev.weir.streaming.connector.SplitReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads one task's partitions for one batch. It goes by offsets and never by counting, since
 * compaction, transaction markers and aborted records leave gaps.
 */
final class TopicReader implements SplitReader {
  private static final Duration POLL_WHEN_BEHIND = Duration.ofMillis(50);
  private static final Duration POLL_WHEN_CAUGHT_UP = Duration.ofMillis(5);

  /** Counted for each record, so that empty ones fill a batch too. */
  private static final int BYTES_PER_RECORD = 1;

  private final PartitionFetcher fetcher;
  private final SplitContext<?> context;
  private final RecordInput out;
  private final boolean mayStopEarly;
  private long bytesLeft;
  private int polls;
  private PartitionFetcher.@Nullable Progress current;

  TopicReader(
      PartitionFetcher fetcher, SplitContext<?> context, RecordInput out, boolean mayStopEarly) {
    this.fetcher = fetcher;
    this.context = context;
    this.out = out;
    this.mayStopEarly = mayStopEarly;
    this.bytesLeft = mayStopEarly ? context.bytesMax() : Long.MAX_VALUE;
  }

  @Override
  public boolean read() throws IOException {
    if (fetcher.partitions.values().stream().allMatch(PartitionFetcher.Progress::hasEnded)) {
      return false;
    }
    if (fetcher.waiting.isEmpty()) {
      boolean caughtUp = isCaughtUp();
      // The first reply may be to a fetch from the last batch, and say nothing of the present.
      if (caughtUp && polls > 1) {
        return false;
      }
      fetcher.poll(caughtUp ? POLL_WHEN_CAUGHT_UP : POLL_WHEN_BEHIND);
      polls++;
      if (fetcher.waiting.isEmpty() && isCaughtUp()) {
        return false;
      }
    }
    while (bytesLeft > 0 && !fetcher.waiting.isEmpty()) {
      take(fetcher.waiting.remove());
    }
    return bytesLeft > 0 && !(mayStopEarly && context.isOutOfTime());
  }

  private boolean isCaughtUp() {
    for (PartitionFetcher.Progress progress : fetcher.partitions.values()) {
      if (fetcher.offsetsLeft(progress) != 0) {
        return false;
      }
    }
    return true;
  }

  private void take(PartitionFetcher.Fetched fetched) {
    PartitionFetcher.Progress progress =
        requireNonNull(fetcher.partitions.get(fetched.partition()));
    current = progress;
    List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = fetched.records();
    int taken = passOn(records, progress);
    if (taken < records.size() && records.get(taken).offset() < progress.stretch.end()) {
      progress.next = records.get(taken).offset();
      fetcher.waiting.addFirst(
          new PartitionFetcher.Fetched(
              fetched.partition(),
              List.copyOf(records.subList(taken, records.size())),
              fetched.nextOffset()));
      return;
    }
    progress.next = Math.max(progress.next, Math.min(fetched.nextOffset(), progress.stretch.end()));
    if (progress.hasEnded()) {
      fetcher.pause(fetched.partition());
    }
  }

  private int passOn(
      List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, PartitionFetcher.Progress progress) {
    long end = progress.stretch.end();
    long bytes = 0;
    int taken = 0;
    for (int count = records.size(); taken < count && bytes < bytesLeft; taken++) {
      ConsumerRecord<ByteBuffer, ByteBuffer> record = records.get(taken);
      if (record.offset() >= end) {
        break;
      }
      progress.next = record.offset();
      ByteBuffer value = record.value();
      if (value != null) {
        bytes += value.remaining();
        passOn(value);
      }
      bytes += BYTES_PER_RECORD;
    }
    progress.records += taken;
    progress.bytes += bytes;
    bytesLeft -= bytes;
    return taken;
  }

  /** The client reads each reply, and unpacks each compressed record, into a new array. */
  @SuppressWarnings("ByteBufferBackingArray") // the offset is applied
  private void passOn(ByteBuffer value) {
    out.accept(value.array(), value.arrayOffset() + value.position(), value.remaining());
  }

  @Override
  public String place() {
    PartitionFetcher.Progress progress = requireNonNull(current);
    Place from = progress.stretch.from();
    return "The record at offset %d in partition %d of the topic \"%s\""
        .formatted(progress.next, from.partition().partition(), from.partition().topic());
  }

  @Override
  public List<InputRange> ranges() {
    List<InputRange> ranges = new ArrayList<>();
    for (PartitionFetcher.Progress progress : fetcher.partitions.values()) {
      Place from = progress.stretch.from();
      ranges.add(
          new InputRange(
              Place.nameOf(from.partition()),
              from.position(),
              from.at(progress.next).position(),
              progress.records,
              progress.bytes,
              Math.max(0, fetcher.offsetsLeft(progress))));
    }
    return ranges;
  }
}
