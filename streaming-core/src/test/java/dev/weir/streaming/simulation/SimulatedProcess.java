package dev.weir.streaming.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.internal.local.LocalRunner;
import dev.weir.batch.internal.memory.PageStore;
import dev.weir.batch.internal.plan.Runner;
import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.internal.support.Daemons;
import dev.weir.checkpoint.internal.store.CheckpointStore;
import dev.weir.streaming.BatchInfo;
import dev.weir.streaming.RunningAggregate;
import dev.weir.streaming.SimulationAccess;
import dev.weir.streaming.StreamingContext;
import dev.weir.streaming.internal.setup.Environment;
import dev.weir.streaming.internal.setup.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * One run of the real engine, as a coroutine: all its work is done on the loop's thread, and only
 * while the test waits in one of the {@code run} methods.
 */
final class SimulatedProcess implements Environment {
  static final String INJECTED = "injected fault";

  /** Far beyond any test's needs; it turns an endless loop into a failure. */
  private static final int STEPS_MAX = 1_000_000;

  /** Unwinds a killed process, which can take no further step. */
  private static final class Killed extends Error {
    Killed() {
      super("killed", null, false, false);
    }
  }

  final World world;
  final List<BatchInfo> batches = new ArrayList<>();
  final StreamingContext context;
  final RunningAggregate<String, Long> counts;

  /** Decides, by the name of a step, what becomes of it. */
  Function<String, Fault> faults = step -> Fault.NONE;

  volatile boolean missesStopDeadline;
  boolean startReturned;
  int steps;

  private final CommitTiming timing;
  private final long publishBytes;
  private final Semaphore resumed = new Semaphore(0);
  private final Semaphore yielded = new Semaphore(0);
  private InlineExecutor commitThread = new InlineExecutor(true);
  private Predicate<String> pausesBefore = step -> false;
  private boolean started;
  private boolean killed;
  private boolean ended;
  private Throwable failure;

  SimulatedProcess(World world, CountingJob job) {
    this.world = world;
    this.timing = job.timing;
    this.publishBytes = job.publishBytes;
    this.context = job.configure(SimulationAccess.builderOn(this)).build();
    this.counts = job.declare(this);
    context.addStreamingListener(batches::add);
  }

  /** Runs until a step matches, and stops short of it; returns false if the job ended first. */
  boolean runUntil(Predicate<String> step) {
    if (!ended) {
      pausesBefore = step;
      if (started) {
        resumed.release();
      } else {
        started = true;
        Daemons.start("simulated", this::runJob);
      }
      yielded.acquireUninterruptibly();
      pausesBefore = unused -> false;
    }
    return !ended;
  }

  boolean runSteps(int count) {
    int target = steps + count;
    return runUntil(step -> steps >= target);
  }

  /** Runs up to the first step whose name starts so, once this many batches are complete. */
  SimulatedProcess runTo(String step, int completeBatches) {
    assertThat(runUntil(next -> batches.size() >= completeBatches && next.startsWith(step)))
        .as("reaches %s (failure: %s)", step, failure)
        .isTrue();
    return this;
  }

  void runFor(Duration time) {
    long end = world.clockMillis + time.toMillis();
    assertThat(runUntil(step -> world.clockMillis >= end)).as("runs on: %s", failure).isTrue();
  }

  /** Runs to the end, and returns what the job threw, or null. */
  Throwable runToEnd() {
    runUntil(step -> false);
    return failure;
  }

  SimulatedProcess finish() {
    if (runToEnd() != null) {
      throw Causes.unchecked(failure);
    }
    return this;
  }

  void stop() {
    context.requestStop();
    finish();
  }

  void kill() {
    killed = true;
    runToEnd();
    world.disk.loseUnsynced(this);
  }

  boolean wasKilled() {
    return failure instanceof Killed;
  }

  private void runJob() {
    try {
      context.start();
      startReturned = true;
      context.awaitTermination();
    } catch (Throwable e) {
      failure = e;
    } finally {
      ended = true;
      yielded.release();
    }
  }

  /** Called by the fakes before each thing that they do for this process. */
  Fault step(String name) {
    if (timing == CommitTiming.AT_RANDOM && world.random.nextInt(8) == 0) {
      commitThread.runWaiting();
    }
    if (!killed && pausesBefore.test(name)) {
      yielded.release();
      resumed.acquireUninterruptibly();
    }
    if (killed) {
      throw new Killed();
    }
    if (++steps > STEPS_MAX && !missesStopDeadline) {
      throw new AssertionError("the job is stuck at " + name);
    }
    return faults.apply(name);
  }

  /** A step that has no effect if it fails. */
  void stepOrFail(String name) throws IOException {
    if (step(name) != Fault.NONE) {
      throw new IOException(INJECTED);
    }
  }

  @Override
  public long clockMillis() {
    return world.clockMillis;
  }

  @Override
  public boolean await(Semaphore signal, long millis) throws InterruptedException {
    step("wait");
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    boolean signalled = signal.tryAcquire();
    world.clockMillis += signalled ? 0 : millis;
    return signalled;
  }

  @Override
  public boolean awaitDeadline(CountDownLatch done, long millis) throws InterruptedException {
    if (!missesStopDeadline) {
      done.await();
    }
    return !missesStopDeadline;
  }

  @Override
  public CheckpointStore openStore(Settings settings, PageStore pages) {
    return world.checkpoint.openFor(this);
  }

  @Override
  public Runner newRunner(Settings settings, PageStore pages) {
    return new LocalRunner(settings.threads(), new InlineExecutor(false), pages);
  }

  @Override
  public ExecutorService newCommitThread() {
    commitThread = new InlineExecutor(timing != CommitTiming.AT_ONCE);
    return commitThread;
  }

  @Override
  public long publishBytes(Settings settings) {
    return publishBytes;
  }
}
