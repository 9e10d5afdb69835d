package dev.weir.streaming.internal.publish;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.internal.support.Quietly;
import dev.weir.batch.io.ByteInput;
import dev.weir.checkpoint.internal.log.Blob;
import dev.weir.checkpoint.internal.log.Commit;
import dev.weir.streaming.connector.Marker;
import dev.weir.streaming.connector.RejectedRecordException;
import dev.weir.streaming.connector.Sink;
import dev.weir.streaming.connector.SinkWriter;
import dev.weir.streaming.connector.WriterId;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One sink during one spell of ownership: its writer, and how far its marker has come.
 *
 * <p>It believes nothing but the sink's own marker. At the start and after any failure it fences
 * the sink, confirms that this process still owns the checkpoint, and only then reads the marker.
 */
final class Outlet implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Outlet.class);
  private static final Commit.Mark SEED = new Commit.Mark(0, 0, 0);

  /** Kafka forgets a marker that is a week old. */
  private static final long REFRESH_MILLIS = TimeUnit.HOURS.toMillis(1);

  private final Sink<?> sink;
  private final WriterId id;
  private final Delivery job;
  private volatile @Nullable SinkWriter writer;

  /** The commit whose output this sink is getting or has got; null until the sink has one. */
  private @Nullable Commit commit;

  private Commit.@Nullable Output entry;
  private Commit.Mark standing = SEED;
  private boolean needsSeed;
  private long markedAtMillis;

  Outlet(Sink<?> sink, String jobId, Delivery job) {
    this.sink = sink;
    this.id = new WriterId(jobId, sink.name(), 0);
    this.job = job;
  }

  String name() {
    return id.sink();
  }

  boolean writes(Commit.Output output) {
    return output.sink().equals(id.sink()) && output.slot() == id.slot();
  }

  /** Connects, and checks the sink's marker against the last commit. It writes nothing. */
  void check(@Nullable Commit last, boolean patiently) throws InterruptedException {
    follow(last);
    if (entry == null && last != null && last.batch() > 0 && sink.isExactlyOnce()) {
      LOG.warn("{} is new to this checkpoint, and gets only the output of new batches.", name());
    }
    try {
      connect();
    } catch (IOException e) {
      if (!patiently) {
        throw new WeirException("Cannot write to %s: %s.".formatted(name(), Causes.describe(e)), e);
      }
      reconnect(e);
    }
  }

  private void follow(@Nullable Commit latest) {
    commit = latest;
    entry =
        latest == null
            ? null
            : latest.outputs().stream().filter(this::writes).findAny().orElse(null);
  }

  private void connect() throws IOException {
    close();
    SinkWriter fresh = sink.open(id);
    writer = fresh;
    job.store().confirmOwnership();
    if (sink.isExactlyOnce()) {
      fresh.marker().ifPresentOrElse(this::accept, this::acceptMissingMarker);
    }
  }

  private void accept(Marker marker) {
    Commit.Mark found = new Commit.Mark(marker.sequence(), marker.tag(), marker.records());
    long lastSequence = commit == null ? 0 : commit.sequence();
    // A sink that is new to the checkpoint may have a marker from an earlier time with this job.
    boolean known =
        entry == null
            ? found.sequence() <= lastSequence
            : found.equals(entry.published()) || isOfOwedOutput(found);
    if (!known) {
      job.store().confirmOwnership();
      throw new WeirException(
          ("%s has had output up to commit %d, which does not fit the checkpoint %s at commit %d; one of them is an"
                  + " old copy. Use the checkpoint that wrote it, or write to another place.")
              .formatted(name(), found.sequence(), job.store().location(), lastSequence));
    }
    standing = found;
    needsSeed = false;
  }

  private boolean isOfOwedOutput(Commit.Mark found) {
    return commit != null
        && entry != null
        && entry.owed()
        && found.sequence() == commit.sequence()
        && found.tag() == commit.tag()
        && found.records() <= entry.records();
  }

  private void acceptMissingMarker() {
    needsSeed = true;
    if (entry == null) {
      return;
    }
    if (entry.isOutstanding()) {
      giveUp("has lost its marker, so Weir cannot tell whether its last output arrived");
    } else {
      LOG.warn("{} has lost its marker. Nothing is owed to it, so the job goes on.", name());
      standing = entry.published();
    }
  }

  private void giveUp(String problem) {
    // What a former owner misses, its successor may have cleared away.
    job.store().confirmOwnership();
    job.requireDropped(name(), name() + " " + problem + ". Check it, then give that output up");
    Commit.Output lost = requireNonNull(entry);
    if (needsSeed) {
      // The new marker passes the lost output, or a crash would make it owed again.
      standing = lost.owed() ? endOfOwedOutput() : lost.published();
    }
    entry = new Commit.Output(name(), id.slot(), true, standing, false, List.of(), "");
  }

  /** Brings the sink up to the last commit, once all sinks have passed {@link #check}. */
  void recover() throws InterruptedException {
    if (writer instanceof HoldingSink.Writer holder && commit != null && entry != null) {
      String note = entry.held();
      long next = commit.sequence() + 1;
      if (!local(() -> holder.resume(note, next))) {
        giveUp("has lost a hidden file of committed output");
      }
    }
    catchUp();
  }

  /** Returns this sink's entry for the next commit; a sink that holds output takes it now. */
  Commit.Output prepare(List<Blob> staged, long sequence, boolean closing) {
    if (!(writer instanceof HoldingSink.Writer holder)) {
      return new Commit.Output(
          name(), id.slot(), sink.isExactlyOnce(), standing, !staged.isEmpty(), staged, "");
    }
    long now = job.environment().clockMillis();
    HoldingSink.Held held =
        local(
            () -> {
              for (Blob blob : staged) {
                holder.hold(Stager.records(blob.read(job.scratch())), sequence, now);
              }
              return holder.prepare(sequence, now, closing);
            });
    return new Commit.Output(
        name(), id.slot(), true, standing, held.sealed(), List.of(), held.note());
  }

  /** Publishes what a commit owes this sink, however long that takes. */
  void publish(Commit latest) throws InterruptedException {
    follow(latest);
    catchUp();
  }

  private void catchUp() throws InterruptedException {
    OwedRecords owed = new OwedRecords(entry == null ? List.of() : entry.blobs(), job);
    while (true) {
      try {
        if (needsSeed || (needsRefresh() && !isOwed())) {
          send(List.of(), standing);
        } else if (isOwed()) {
          sendNextPart(owed);
        } else {
          return;
        }
      } catch (RejectedRecordException e) {
        job.badRecords()
            .handle(
                () -> name() + " rejects a record: " + Causes.describe(e),
                "Change that and run again",
                e);
        owed.leaveOut(e.index());
        reconnect(null);
      } catch (IOException e) {
        reconnect(e);
      }
    }
  }

  private boolean isOwed() {
    return entry != null && entry.owed() && !standing.equals(endOfOwedOutput());
  }

  private Commit.Mark endOfOwedOutput() {
    Commit current = requireNonNull(commit);
    return new Commit.Mark(current.sequence(), current.tag(), requireNonNull(entry).records());
  }

  private void sendNextPart(OwedRecords owed) throws IOException {
    Commit current = requireNonNull(commit);
    OwedRecords.Part part = owed.after(isOfOwedOutput(standing) ? standing.records() : 0);
    send(part.records(), new Commit.Mark(current.sequence(), current.tag(), part.end()));
  }

  private void send(List<ByteInput> records, Commit.Mark mark) throws IOException {
    requireNonNull(writer)
        .publish(records, new Marker(mark.sequence(), mark.tag(), mark.records()));
    standing = mark;
    needsSeed = false;
    markedAtMillis = job.environment().clockMillis();
  }

  private void reconnect(@Nullable IOException cause) throws InterruptedException {
    if (cause != null && sink instanceof HoldingSink) {
      throw localFailure(cause);
    }
    if (cause != null) {
      LOG.warn("Waiting for {}: {}.", name(), Causes.describe(cause));
    }
    for (int failures = 0; ; failures++) {
      job.environment().backOff(failures);
      try {
        connect();
        if (cause != null) {
          LOG.info("{} answers again.", name());
        }
        return;
      } catch (IOException e) {
        LOG.debug("{} is still out of reach", name(), e);
      }
    }
  }

  private boolean needsRefresh() {
    return sink.isExactlyOnce()
        && Math.abs(job.environment().clockMillis() - markedAtMillis) >= REFRESH_MILLIS;
  }

  /** Returns whether a commit is needed for this sink's sake, even without input. */
  boolean needsCommit() {
    return (entry != null && entry.owed())
        || needsRefresh()
        || (writer instanceof HoldingSink.Writer holder
            && holder.isDue(job.environment().clockMillis()));
  }

  void sweep(long sequence) {
    if (writer instanceof HoldingSink.Writer holder) {
      local(
          () -> {
            holder.sweep(sequence);
            return true;
          });
    }
  }

  private interface FileWork<T> {
    T run() throws IOException;
  }

  private <T> T local(FileWork<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw localFailure(e);
    }
  }

  private WeirException localFailure(IOException cause) {
    job.store().confirmOwnership();
    return new WeirException(
        "Cannot write to %s: %s. Mend that and run again."
            .formatted(name(), Causes.describe(cause)),
        cause);
  }

  @Override
  public void close() {
    Quietly.close(writer);
    writer = null;
  }
}
