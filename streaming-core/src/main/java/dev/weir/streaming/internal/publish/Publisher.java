package dev.weir.streaming.internal.publish;

import dev.weir.checkpoint.internal.log.Blob;
import dev.weir.checkpoint.internal.log.Commit;
import dev.weir.checkpoint.internal.log.CommitLog;
import dev.weir.checkpoint.internal.log.Names;
import dev.weir.checkpoint.internal.log.Retention;
import dev.weir.streaming.connector.Sink;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Commits drafts and publishes them, one after the other, for one spell of ownership. So a commit
 * is made only once the one before it is published everywhere, and only the last can be owed to a
 * sink.
 */
public final class Publisher implements AutoCloseable {
  private final CommitLog log;
  private final Delivery job;
  private final String jobId;
  private final Retention retention;
  private final List<Outlet> outlets = new ArrayList<>();
  private final Consumer<Commit> onDurable;
  private final SecureRandom random = new SecureRandom();
  private volatile String activity = "the checkpoint";

  public Publisher(CommitLog log, List<Sink<?>> sinks, Delivery job, Consumer<Commit> onDurable) {
    Commit last = log.last();
    this.log = log;
    this.job = job;
    this.jobId = last == null ? HexFormat.of().toHexDigits(random.nextLong()) : last.jobId();
    this.retention =
        new Retention(log, job.settings().retainMillis(), job.settings().retainBytes());
    this.onDurable = onDurable;
    sinks.forEach(sink -> outlets.add(new Outlet(sink, jobId, job)));
  }

  /**
   * Checks every sink before it writes to any, publishes what the last commit still owes, and makes
   * the first commit of this spell.
   *
   * @param patiently whether to wait for a sink that is out of reach, rather than fail
   */
  public void open(Draft first, boolean patiently) throws InterruptedException {
    Commit last = log.last();
    for (Commit.Output output : last == null ? List.<Commit.Output>of() : last.outputs()) {
      if (output.exactlyOnce()
          && output.isOutstanding()
          && outlets.stream().noneMatch(outlet -> outlet.writes(output))) {
        job.requireDropped(
            output.sink(),
            "The checkpoint holds committed output for %s, which this job no longer writes to. Run once more with that sink, moved back if it has moved, or give the output up"
                .formatted(output.sink()));
      }
    }
    for (Outlet outlet : outlets) {
      waitingFor(outlet).check(last, patiently);
    }
    for (Outlet outlet : outlets) {
      waitingFor(outlet).recover();
    }
    deliver(first);
    outlets.forEach(outlet -> outlet.sweep(first.sequence()));
  }

  public void deliver(Draft draft) throws InterruptedException {
    Commit previous = log.last();
    List<Commit.Output> outputs = new ArrayList<>();
    for (Outlet outlet : outlets) {
      List<Blob> staged = draft.staged().getOrDefault(outlet.name(), List.of());
      outputs.add(waitingFor(outlet).prepare(staged, draft.sequence(), draft.closing()));
    }
    job.scratch().deleteRange(Names.OUTPUT, Names.numbered(Names.OUTPUT, draft.sequence() + 1));

    activity = "the checkpoint";
    Commit commit = complete(draft, outputs, previous);
    log.append(commit);
    onDurable.accept(commit);

    for (Outlet outlet : outlets) {
      waitingFor(outlet).publish(commit);
    }

    // Until this commit, a crash would have needed the previous one's output again.
    for (Commit.Output output : previous == null ? List.<Commit.Output>of() : previous.outputs()) {
      output.blobs().forEach(blob -> job.store().delete(blob.name()));
    }
    retention.trim(commit);
  }

  private Commit complete(Draft draft, List<Commit.Output> outputs, @Nullable Commit previous) {
    return new Commit(
            jobId,
            draft.sequence(),
            random.nextLong(),
            draft.batch(),
            draft.batchTimeMillis(),
            job.environment().clockMillis(),
            draft.positions(),
            draft.ranges(),
            draft.snapshot(),
            draft.states(),
            outputs,
            0,
            0)
        .withTotalsAfter(previous);
  }

  private Outlet waitingFor(Outlet outlet) {
    activity = outlet.name();
    return outlet;
  }

  /** Names what is being written to. Any thread may ask. */
  public String activity() {
    return activity;
  }

  /** Returns whether a commit without input is needed: to note what is published, or for a sink. */
  public boolean needsCommit() {
    return outlets.stream().anyMatch(Outlet::needsCommit);
  }

  @Override
  public void close() {
    outlets.forEach(Outlet::close);
  }
}
