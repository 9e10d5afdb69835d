package dev.weir.batch.internal.local;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.memory.PageStore;
import dev.weir.batch.internal.plan.FunctionException;
import dev.weir.batch.internal.plan.Residents;
import dev.weir.batch.internal.plan.Stage;
import dev.weir.batch.internal.support.Causes;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a stage graph: it starts tasks, tries failed ones again, and holds their shuffles. */
final class LocalJob implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LocalJob.class);
  private static final int ATTEMPTS_MAX = 3;

  private final Executor threads;
  private final PageStore pages;
  private final Residents residents;
  private final Map<Long, LocalTask[]> finished = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  LocalJob(Executor threads, PageStore pages, Residents residents) {
    this.threads = threads;
    this.pages = pages;
    this.residents = residents;
  }

  List<Serializable> run(List<Stage> goals) throws InterruptedException {
    List<Serializable> reports = new ArrayList<>();
    Set<Stage> waiting = withAncestors(goals);
    while (!waiting.isEmpty()) {
      List<Stage> ready = new ArrayList<>();
      for (Stage stage : waiting) {
        if (stage.inputs().stream().noneMatch(input -> waiting.contains(input.stage()))) {
          ready.add(stage);
        }
      }
      runTogether(ready);
      for (Stage stage : ready) {
        waiting.remove(stage);
        for (LocalTask task : tasksOf(stage)) {
          reports.addAll(task.reports());
        }
      }
    }
    return reports;
  }

  private static Set<Stage> withAncestors(List<Stage> goals) {
    Set<Stage> all = new LinkedHashSet<>();
    for (Deque<Stage> open = new ArrayDeque<>(goals); !open.isEmpty(); ) {
      Stage stage = open.remove();
      if (all.add(stage)) {
        stage.inputs().forEach(input -> open.add(input.stage()));
      }
    }
    return all;
  }

  private void runTogether(List<Stage> stages) throws InterruptedException {
    Semaphore ended = new Semaphore(0);
    int started = 0;
    for (Stage stage : stages) {
      finished.put(stage.id(), new LocalTask[stage.taskCount()]);
      for (int i = 0; i < stage.taskCount(); i++, started++) {
        int partition = i;
        threads.execute(
            () -> {
              try {
                runWithRetries(stage, partition);
              } catch (Throwable e) {
                failure.compareAndSet(null, e);
              } finally {
                ended.release();
              }
            });
      }
    }
    ended.acquire(started);
    Throwable first = failure.get();
    if (first != null) {
      throw Causes.unchecked(first);
    }
  }

  private void runWithRetries(Stage stage, int partition) throws IOException {
    for (int attempt = 1; ; attempt++) {
      checkNotCancelled();
      LocalTask task = new LocalTask(this, partition, pages, residents);
      boolean kept = false;
      try {
        stage.run(task);
        keep(stage, task);
        kept = true;
        return;
      } catch (IOException | RuntimeException e) {
        if (attempt == ATTEMPTS_MAX || isRefusal(e) || failure.get() != null) {
          throw e;
        }
        LOG.warn("A task failed and is tried again: {}", Causes.describe(e));
      } finally {
        if (!kept) {
          task.freeOutput();
        }
      }
    }
  }

  /** An interrupted caller does not wait for its tasks, so one may end after {@link #close}. */
  private synchronized void keep(Stage stage, LocalTask task) {
    checkNotCancelled();
    tasksOf(stage)[task.partition()] = task;
  }

  private static boolean isRefusal(Exception e) {
    return e instanceof WeirException && !(e instanceof FunctionException);
  }

  LocalTask[] tasksOf(Stage stage) {
    return requireNonNull(finished.get(stage.id()));
  }

  /** Makes each task end at its next block, and {@link #run} throw. Any thread may call this. */
  void cancel() {
    failure.compareAndSet(null, new CancellationException("the job was cancelled"));
  }

  void checkNotCancelled() {
    if (failure.get() != null) {
      throw new CancellationException("the job has failed or was interrupted");
    }
  }

  @Override
  public synchronized void close() {
    cancel();
    for (LocalTask[] tasks : finished.values()) {
      for (LocalTask task : tasks) {
        if (task != null) {
          task.freeOutput();
        }
      }
    }
  }
}
