package dev.weir.streaming.internal.loop;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.batch.internal.memory.PageStore;
import dev.weir.batch.internal.plan.Runner;
import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.internal.support.Daemons;
import dev.weir.batch.internal.support.Quietly;
import dev.weir.checkpoint.internal.log.Commit;
import dev.weir.checkpoint.internal.log.CommitLog;
import dev.weir.checkpoint.internal.store.CheckpointStore;
import dev.weir.checkpoint.internal.store.ScratchStore;
import dev.weir.checkpoint.internal.store.UncertainWriteException;
import dev.weir.streaming.BatchInfo;
import dev.weir.streaming.InvalidJobException;
import dev.weir.streaming.StreamingListener;
import dev.weir.streaming.internal.graph.JobGraph;
import dev.weir.streaming.internal.graph.SourceStream;
import dev.weir.streaming.internal.graph.StateStream;
import dev.weir.streaming.internal.publish.Delivery;
import dev.weir.streaming.internal.read.Inputs;
import dev.weir.streaming.internal.read.JobFeedContext;
import dev.weir.streaming.internal.setup.BadRecords;
import dev.weir.streaming.internal.setup.Environment;
import dev.weir.streaming.internal.setup.Settings;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of a job: its thread, what it opens, and how it starts, reloads, stops and fails. */
public final class Job implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Job.class);
  private static final long STOP_SECONDS = 20;
  private static final long INTERRUPT_SECONDS = 3;
  private static final int RELOADS_IN_A_ROW_MAX = 3;

  private final JobGraph graph;
  private final Settings settings;
  private final Environment environment;
  private final Signals signals = new Signals();
  private final List<StreamingListener> listeners = new CopyOnWriteArrayList<>();
  private final CountDownLatch checked = new CountDownLatch(1);
  private final CountDownLatch ended = new CountDownLatch(1);
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** What outlives the loop, so that state can be read after it; closed in reverse order. */
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();

  private @Nullable Thread thread;
  private boolean opening = true;
  private boolean closed;
  private volatile boolean passedChecks;
  private volatile @Nullable IngestLoop loop;

  public Job(JobGraph graph, Settings settings, Environment environment) {
    this.graph = graph;
    this.settings = settings;
    this.environment = environment;
  }

  public void addListener(StreamingListener listener) {
    listeners.add(listener);
  }

  public void start() throws InterruptedException {
    synchronized (this) {
      if (closed) {
        throw new InvalidJobException(
            "This context has been stopped. Build a new one to run again.");
      }
      graph.seal(settings);
      thread = Daemons.start("loop", this::runToEnd);
    }
    checked.await();
    // A batch may have failed by now too, but that is for whoever awaits the end.
    if (!passedChecks) {
      throwIfFailed();
    }
  }

  private void runToEnd() {
    BadRecords badRecords = new BadRecords(settings.badRecords());
    try (Inputs inputs = new Inputs(settings, environment, badRecords)) {
      if (!signals.isStopRequested()) {
        openAndRun(inputs, badRecords);
      }
    } catch (Throwable e) {
      // A stop interrupts a job that is still opening, and has nothing to finish.
      if (!(isOpening() && signals.isStopRequested())) {
        failure.compareAndSet(null, e);
      }
    } finally {
      badRecords.summarize();
      finish();
    }
  }

  private void openAndRun(Inputs inputs, BadRecords badRecords) throws InterruptedException {
    PageStore pages = own(new PageStore(new MemoryBudget(settings.memoryBytes())));
    CheckpointStore store = own(environment.openStore(settings, pages));
    Runner runner = own(environment.newRunner(settings, pages));
    Delivery delivery =
        new Delivery(settings, environment, store, own(new ScratchStore(pages)), badRecords);
    Run run = new Run(graph, runner, inputs, delivery, signals, this::tellListeners);

    CommitLog log = CommitLog.takeOver(store);
    Head head = new Head(log, graph, settings, runner.parallelism());
    for (SourceStream<?> source : graph.sources()) {
      inputs.open(
          source,
          graph.nameOf(source),
          head.positions(),
          (saved, scope) ->
              new JobFeedContext(
                  saved,
                  scope,
                  settings,
                  runner.parallelism(),
                  store,
                  pages.budget(),
                  badRecords,
                  signals::wakeUp));
    }
    endOpening();
    runThroughReloads(run, log, head);
  }

  /**
   * A write of unknown outcome leaves only one safe course: to find out what the checkpoint holds.
   */
  private void runThroughReloads(Run run, CommitLog firstLog, Head firstHead)
      throws InterruptedException {
    CommitLog log = firstLog;
    Head head = firstHead;
    for (int reloads = 0; ; reloads++) {
      long batchAtStart = lastBatch(log);
      try {
        if (reloads > 0) {
          log = CommitLog.takeOver(log.store());
          head = new Head(log, graph, settings, run.runner().parallelism());
        }
        IngestLoop current = new IngestLoop(run, log, head);
        replaceLoop(current);
        current.run(passedChecks, this::passChecks);
        return;
      } catch (UncertainWriteException e) {
        reloads = lastBatch(log) > batchAtStart ? 0 : reloads;
        if (reloads == RELOADS_IN_A_ROW_MAX) {
          throw e;
        }
        LOG.warn("A write to the checkpoint failed, so the job reloads it.");
        environment.backOff(reloads);
      }
    }
  }

  private void passChecks() {
    passedChecks = true;
    checked.countDown();
  }

  private synchronized void replaceLoop(IngestLoop next) {
    loop = next;
    notifyAll();
  }

  private static long lastBatch(CommitLog log) {
    Commit last = log.last();
    return last == null ? 0 : last.batch();
  }

  private synchronized <T extends AutoCloseable> T own(T resource) {
    resources.push(resource);
    return resource;
  }

  private synchronized boolean isOpening() {
    return opening;
  }

  private synchronized void endOpening() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    opening = false;
  }

  private synchronized void finish() {
    checked.countDown();
    ended.countDown();
    notifyAll();
  }

  private void tellListeners(BatchInfo batch) {
    for (StreamingListener listener : listeners) {
      try {
        listener.onBatchCompleted(batch);
      } catch (RuntimeException e) {
        LOG.warn("A listener failed, and the job goes on.", e);
      }
    }
  }

  public boolean awaitEnd(long millis) throws InterruptedException {
    requireStarted();
    boolean over = ended.await(millis, TimeUnit.MILLISECONDS);
    if (over) {
      throwIfFailed();
    }
    return over;
  }

  private synchronized void requireStarted() {
    if (thread == null) {
      throw new InvalidJobException("The job has not started. Call start() first.");
    }
  }

  private void throwIfFailed() {
    Throwable thrown = failure.get();
    if (thrown != null) {
      throw Causes.unchecked(thrown);
    }
  }

  public <R> List<R> takeOrdered(StateStream<?, R> state, int limit, Comparator<? super R> order)
      throws InterruptedException {
    requireStarted();
    checked.await();
    throwIfFailed();
    synchronized (this) {
      if (closed) {
        throw new InvalidJobException("The context has been stopped. Read its state before that.");
      }
    }
    IngestLoop current = loop;
    try {
      return current == null ? List.of() : current.takeOrdered(state, limit, order);
    } catch (UncertainWriteException e) {
      if (!awaitReload(current)) {
        throwIfFailed();
        throw e;
      }
      return takeOrdered(state, limit, order);
    }
  }

  /** Waits for a loop to be replaced; returns false if the job ends instead. */
  private synchronized boolean awaitReload(@Nullable IngestLoop failed)
      throws InterruptedException {
    while (loop == failed && ended.getCount() > 0) {
      wait();
    }
    return loop != failed;
  }

  public synchronized void requestStop() {
    Thread running = thread;
    if (signals.requestStop() && running != null && ended.getCount() > 0) {
      if (opening) {
        running.interrupt();
      }
      Daemons.start("stop", () -> enforceDeadline(running));
    }
  }

  private void enforceDeadline(Thread running) {
    try {
      if (!environment.awaitDeadline(ended, TimeUnit.SECONDS.toMillis(STOP_SECONDS))) {
        failure.compareAndSet(
            null,
            new WeirException(
                "The job could not finish its work within %d seconds of being stopped. Run it again with the same checkpoint to publish the rest."
                    .formatted(STOP_SECONDS)));
        running.interrupt();
        running.join(TimeUnit.SECONDS.toMillis(INTERRUPT_SECONDS));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      finish();
    }
  }

  /** Returns once the job has ended, which the deadline of a stop makes sure of. */
  public void stopAndWait() {
    synchronized (this) {
      requestStop();
      if (thread == null) {
        return;
      }
    }
    boolean interrupted = false;
    while (ended.getCount() > 0) {
      try {
        ended.await();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    stopAndWait();
    synchronized (this) {
      closed = true;
      while (!resources.isEmpty()) {
        Quietly.close(resources.pop());
      }
    }
  }
}
