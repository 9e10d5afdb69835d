package dev.weir.streaming.internal.receive;

import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.internal.support.Daemons;
import dev.weir.streaming.connector.Backlog;
import dev.weir.streaming.connector.Feed;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.Positions;
import dev.weir.streaming.connector.Split;
import dev.weir.streaming.internal.read.JobFeedContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Runs a receiver, and cuts what it has logged into batches. */
final class ReceivedFeed<T> implements Feed<T> {
  /** A stop reads on until the sender pauses for this long. */
  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** A stop reads on for at most this long. */
  private static final long DRAIN_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final InputLog log;
  private final Receiver receiver;
  private final InputFormat<T> format;
  private final JobFeedContext job;
  private final Inlet inlet;
  private final AtomicBoolean started = new AtomicBoolean();
  private volatile boolean finished;
  private volatile @Nullable Throwable failure;
  private long plannedEnd;
  private boolean stopping;
  private long stoppedAtNanos;

  ReceivedFeed(InputLog log, Receiver receiver, InputFormat<T> format, JobFeedContext job) {
    this.log = log;
    this.receiver = receiver;
    this.format = format;
    this.job = job;
    this.inlet = new Inlet(log, job);
  }

  @Override
  public Map<String, String> startPositions() {
    log.restore();
    return Map.of(log.partition(), "0");
  }

  @Override
  public void committed(Positions positions) {
    log.committed(log.position(positions));
    // Not before the first commit: a job that is refused must leave its input where it is.
    if (!started.getAndSet(true)) {
      Daemons.start("receiver", this::receive);
    }
  }

  private void receive() {
    try {
      receiver.run(inlet);
    } catch (Throwable e) {
      failure = e;
    } finally {
      finished = true;
      job.wakeUp().run();
    }
  }

  @Override
  public List<Split<T>> plan(Positions positions, long expectedBytes) {
    Throwable failed = failure;
    long from = log.position(positions);
    List<byte[]> chunks = log.from(from);
    plannedEnd = from + chunks.size();
    if (chunks.isEmpty() && failed != null) {
      throw Causes.unchecked(failed); // only now that all before it is on its way out
    }
    return chunks.isEmpty() ? List.of() : List.of(split(from, chunks, true));
  }

  @Override
  public List<Split<T>> reread(List<InputRange> ranges) {
    List<Split<T>> splits = new ArrayList<>();
    for (InputRange range : ranges) {
      long from = Long.parseLong(range.from());
      splits.add(split(from, log.committedChunks(from, Long.parseLong(range.to())), false));
    }
    return splits;
  }

  private Split<T> split(long from, List<byte[]> chunks, boolean mayStopEarly) {
    return new ChunkSplit<>(
        log.partition(), from, chunks, mayStopEarly, format, job.encoding().name());
  }

  @Override
  public Backlog afterRead(List<InputRange> read, Positions positions) {
    long position = log.position(positions);
    boolean over = finished || (stopping && hasDrained());
    // What came after the batch was cut waits for the next interval, unless nothing more will come.
    long bytesLeft = log.bytesBetween(position, over ? log.end() : plannedEnd);
    if (over && failure != null) {
      job.wakeUp().run();
    }
    return new Backlog(0, bytesLeft, over && bytesLeft == 0 && failure == null);
  }

  private boolean hasDrained() {
    long stoppingNanos = System.nanoTime() - stoppedAtNanos;
    if (stoppingNanos > DRAIN_NANOS) {
      inlet.shut();
    }
    if (stoppingNanos <= QUIET_NANOS || !inlet.sealIfIdle(QUIET_NANOS)) {
      return false;
    }
    // The last batches may take long, and senders must not think that they are still heard.
    receiver.close();
    finished = true;
    return true;
  }

  @Override
  public boolean drain() {
    stopping = true;
    stoppedAtNanos = System.nanoTime();
    return true;
  }

  @Override
  public void close() {
    started.set(true);
    log.close();
    receiver.close();
  }
}
