package dev.weir.streaming.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.action.FirstRecords;
import dev.weir.checkpoint.internal.log.Blob;
import dev.weir.checkpoint.internal.log.Commit;
import dev.weir.checkpoint.internal.log.CommitLog;
import dev.weir.checkpoint.internal.store.CheckpointStore;
import dev.weir.checkpoint.internal.store.UncertainWriteException;
import dev.weir.streaming.BatchInfo;
import dev.weir.streaming.connector.Backlog;
import dev.weir.streaming.connector.Sink;
import dev.weir.streaming.internal.graph.Output;
import dev.weir.streaming.internal.graph.StateStream;
import dev.weir.streaming.internal.publish.Draft;
import dev.weir.streaming.internal.publish.Publisher;
import dev.weir.streaming.internal.publish.Stager;
import dev.weir.streaming.internal.read.Inputs;
import dev.weir.streaming.internal.read.SourceNode;
import dev.weir.streaming.internal.state.History;
import dev.weir.streaming.internal.state.Shards;
import dev.weir.streaming.internal.state.StateNode;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Cuts the input into batches, for one spell of ownership of the checkpoint: compute, then commit
 * and publish. Batch N + 1 computes while N is delivered, and no further ahead.
 */
final class IngestLoop {
  private static final Logger LOG = LoggerFactory.getLogger(IngestLoop.class);

  /** How often sinks are looked after when batches are further apart. */
  private static final long TENDING_MILLIS = 1000;

  private static final long DRAINING_MILLIS = 20;

  private final Run run;
  private final Head head;
  private final Publisher publisher;
  private final CommitThread commits;
  private final History history;

  /** Held while the head or the shards are in use; fair, so that a backlog starves no query. */
  private final Lock turn = new ReentrantLock(true);

  IngestLoop(Run run, CommitLog log, Head head) {
    this.run = run;
    this.head = head;
    List<Sink<?>> sinks = run.graph().outputs().stream().<Sink<?>>map(Output::sink).toList();
    this.publisher = new Publisher(log, sinks, run.delivery(), run.inputs()::committed);
    this.commits =
        new CommitThread(
            run.environment().newCommitThread(), publisher::activity, run.signals()::wakeUp);
    this.history = new LocalHistory(log, commits);
  }

  /**
   * Runs until the input ends or a stop is requested.
   *
   * @param resuming whether the job was running before, and so waits for sinks that are out of
   *     reach
   * @param onOpen called once all checks have passed
   */
  void run(boolean resuming, Runnable onOpen) throws InterruptedException {
    try (publisher;
        commits) {
      inTurn(() -> open(resuming, onOpen));
      try {
        ingest();
      } catch (RuntimeException e) {
        closeAfter(e);
        throw e;
      }
      closeSinks();
    }
  }

  private Draft open(boolean resuming, Runnable onOpen) {
    Draft first = head.withoutBatch(run.inputs().startRanges(head.positions()), false, now());
    run.inputs().warnOfStrandedInput(head.positions(), run.delivery().store());
    commits.submit(
        () -> {
          publisher.open(first, resuming);
          onOpen.run();
        });
    return first;
  }

  private void ingest() throws InterruptedException {
    while (true) {
      if (run.signals().isStopRequested()) {
        run.inputs().stop();
      }
      if (run.inputs().haveEnded()) {
        return;
      }
      long startedMillis = now();
      Backlog backlog = inTurn(this::runBatch);
      if (!backlog.ended() && backlog.records() == 0 && backlog.bytes() == 0) {
        awaitTickAfter(startedMillis);
      }
    }
  }

  private Backlog runBatch() throws InterruptedException {
    long startNanos = System.nanoTime();
    NextBatch next = head.next(now());
    BatchPlan plan = new BatchPlan(run, head, history, next);
    List<Serializable> reports = plan.hasWork() ? run.runner().run(plan.goals()) : List.of();
    long computeNanos = System.nanoTime() - startNanos;
    Inputs.Intake intake =
        run.inputs()
            .afterRead(only(SourceNode.Reading.class, reports), head.positions(), computeNanos);

    commits.await();
    if (intake.ranges().isEmpty() && !next.snapshot().hasImages()) {
      tendSinks();
      return intake.backlog();
    }
    Draft draft =
        head.advance(
            next, intake.ranges(), only(StateNode.Change.class, reports), stagedBySink(reports));
    commits.submit(
        () -> {
          publisher.deliver(draft);
          if (!draft.ranges().isEmpty()) {
            run.listener().accept(describe(draft, intake.backlog(), computeNanos));
          }
        });
    return intake.backlog();
  }

  private static <T> List<T> only(Class<T> type, List<Serializable> reports) {
    return reports.stream().filter(type::isInstance).map(type::cast).toList();
  }

  private static Map<String, List<Blob>> stagedBySink(List<Serializable> reports) {
    Map<String, List<Blob>> staged = new HashMap<>();
    for (Stager.Staged output : only(Stager.Staged.class, reports)) {
      if (!output.blobs().isEmpty()) {
        staged.computeIfAbsent(output.sink(), sink -> new ArrayList<>()).addAll(output.blobs());
      }
    }
    return staged;
  }

  private static BatchInfo describe(Draft draft, Backlog backlog, long computeNanos) {
    return new BatchInfo(
        draft.batch(),
        Instant.ofEpochMilli(draft.batchTimeMillis()),
        draft.ranges().stream().mapToLong(Commit.Range::records).sum(),
        draft.ranges().stream().mapToLong(Commit.Range::bytes).sum(),
        backlog.records(),
        backlog.bytes(),
        Duration.ofNanos(computeNanos));
  }

  private void awaitTickAfter(long startedMillis) throws InterruptedException {
    long interval =
        run.signals().isStopRequested() ? DRAINING_MILLIS : run.settings().intervalMillis();
    long tickMillis = startedMillis - Math.floorMod(startedMillis, interval) + interval;
    // Counted down rather than read off the clock, which may be set back.
    for (long left = Math.min(interval, tickMillis - now()); left > 0; left -= TENDING_MILLIS) {
      if (run.signals().await(run.environment(), Math.min(left, TENDING_MILLIS))) {
        return;
      }
      if (left > TENDING_MILLIS) {
        inTurn(this::tendSinks);
      }
    }
  }

  private boolean tendSinks() throws InterruptedException {
    commits.await();
    boolean needed = publisher.needsCommit();
    if (needed) {
      commitWithoutBatch(false);
    }
    return needed;
  }

  private void commitWithoutBatch(boolean closing) {
    Draft draft = head.withoutBatch(List.of(), closing, now());
    commits.submit(() -> publisher.deliver(draft));
  }

  /** Publishes what sinks hold, and records that nothing is owed. */
  private void closeSinks() throws InterruptedException {
    inTurn(
        () -> {
          commits.await();
          commitWithoutBatch(true);
          tendSinks();
          commits.await();
          return true;
        });
  }

  /** A batch has failed, but those before it are good. */
  private void closeAfter(RuntimeException failure) throws InterruptedException {
    commits.await();
    if (!(failure instanceof UncertainWriteException)) {
      try {
        closeSinks();
      } catch (RuntimeException e) {
        LOG.debug("Could not publish what the sinks hold", e);
      }
    }
  }

  /**
   * Returns the first results of an operator's committed state. Any thread but the job's may call.
   */
  <R> List<R> takeOrdered(StateStream<?, R> state, int limit, Comparator<? super R> order)
      throws InterruptedException {
    return inTurn(
        () -> {
          commits.await();
          String name = run.graph().nameOf(state);
          return FirstRecords.of(
              new Shards<>(name, state.operator(), head.versions(name), history),
              limit,
              order,
              run.runner());
        });
  }

  private interface Turn<T> {
    T take() throws InterruptedException;
  }

  private <T> T inTurn(Turn<T> work) throws InterruptedException {
    turn.lockInterruptibly();
    try {
      return work.take();
    } finally {
      turn.unlock();
    }
  }

  private long now() {
    return run.environment().clockMillis();
  }

  private record LocalHistory(CommitLog log, CommitThread commits) implements History {
    @Override
    public CheckpointStore store() {
      return log.store();
    }

    @Override
    public List<Commit> awaitChain() {
      try {
        commits.await();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new WeirException("Interrupted while waiting for a commit.", e);
      }
      return log.chain(requireNonNull(log.last()));
    }
  }
}
