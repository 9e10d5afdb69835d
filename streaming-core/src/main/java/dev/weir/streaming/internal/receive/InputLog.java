package dev.weir.streaming.internal.receive;

import dev.weir.batch.WeirException;
import dev.weir.checkpoint.internal.log.Names;
import dev.weir.streaming.connector.Positions;
import dev.weir.streaming.internal.read.JobFeedContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The numbered chunks of one receiver. Each goes to the store as it arrives, so that it outlasts
 * the process, and becomes durable with the next commit. Uncommitted chunks are also held in
 * memory, up to a limit at which the receiver has to wait.
 */
final class InputLog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(InputLog.class);
  private static final int BYTES_PER_CHUNK = 64;

  private final String partition;

  private final JobFeedContext job;
  private final NavigableMap<Long, byte[]> held = new TreeMap<>();
  private long next;
  private long heldBytes;
  private long unplannedBytes;
  private boolean closed;
  private @Nullable RuntimeException writeFailure;

  InputLog(String partition, JobFeedContext job) {
    this.partition = partition;

    this.job = job;
    this.next = position(job.saved()::get);
    for (byte[] chunk = job.store().get(name(next));
        chunk != null;
        chunk = job.store().get(name(next))) {
      hold(chunk);
    }
    if (!held.isEmpty()) {
      LOG.warn(
          "Reading first what an earlier run had received from {} and not yet committed.",
          Chunk.parse(held.firstEntry().getValue()).origin());
    }
  }

  String partition() {
    return partition;
  }

  long position(Positions positions) {
    String position = positions.of(partition);
    return position == null ? 0 : Long.parseLong(position);
  }

  private String name(long index) {
    return Names.chunk(partition + job.scope(), index);
  }

  /** Waits for room and adds a chunk; returns false if the log takes no more. */
  synchronized boolean append(byte[] chunk) throws InterruptedException {
    while (heldBytes >= job.bufferBytes() && !closed) {
      wait();
    }
    if (closed) {
      return false;
    }
    hold(chunk);
    write(next - 1, chunk);
    if (writeFailure != null
        || unplannedBytes >= job.bufferBytes() / 4
        || heldBytes >= job.bufferBytes()) {
      job.wakeUp().run();
    }
    return true;
  }

  private void hold(byte[] chunk) {
    held.put(next++, chunk);
    unplannedBytes += weight(chunk);
    account(weight(chunk));
  }

  private static long weight(byte[] chunk) {
    return (long) chunk.length + BYTES_PER_CHUNK;
  }

  private void account(long bytes) {
    heldBytes += bytes;
    job.memory().reserve(bytes);
  }

  private void write(long index, byte[] chunk) {
    try {
      // After a failure, a later chunk must not be stored beyond a gap.
      if (writeFailure == null) {
        job.store().put(name(index), chunk);
      }
    } catch (RuntimeException e) {
      writeFailure = e;
    }
  }

  /** Stores the uncommitted chunks again, which a reload of the store may have lost. */
  synchronized void restore() {
    writeFailure = null;
    held.forEach(this::write);
  }

  /** Returns the chunks from {@code index} on, all of which the next commit will make durable. */
  synchronized List<byte[]> from(long index) {
    if (writeFailure != null) {
      throw writeFailure;
    }
    unplannedBytes = 0;
    return List.copyOf(held.tailMap(index).values());
  }

  List<byte[]> committedChunks(long from, long to) {
    List<byte[]> chunks = new ArrayList<>();
    for (long index = from; index < to; index++) {
      byte[] chunk = job.store().get(name(index));
      if (chunk == null) {
        throw new WeirException(
            "The checkpoint no longer holds " + name(index) + ". Raise --retain to keep more.");
      }
      chunks.add(chunk);
    }
    return chunks;
  }

  synchronized long bytesBetween(long from, long to) {
    return held.subMap(from, Math.max(from, to)).values().stream()
        .mapToLong(chunk -> chunk.length)
        .sum();
  }

  synchronized long end() {
    return next;
  }

  /** Takes no more chunks. Those that it holds can still be read. */
  synchronized void seal() {
    closed = true;
  }

  synchronized void committed(long position) {
    Map<Long, byte[]> done = held.headMap(position);
    done.values().forEach(chunk -> account(-weight(chunk)));
    done.clear();
    notifyAll();
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (!held.isEmpty() && writeFailure == null && job.settings().checkpoint() != null) {
      Chunk last = Chunk.parse(held.lastEntry().getValue());
      LOG.warn(
          "The checkpoint keeps what came from {} up to line {} for the next run. Do not send it again.",
          last.origin(),
          last.firstLine() + last.lines().skipAll() - 1);
    }
    committed(next);
  }
}
