package dev.weir.batch.internal.local;

import dev.weir.batch.internal.memory.PageStore;
import dev.weir.batch.internal.plan.Residents;
import dev.weir.batch.internal.plan.Runner;
import dev.weir.batch.internal.plan.Stage;
import dev.weir.batch.internal.support.Daemons;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs stages on threads of this JVM, which share shuffle pages by reference. */
public final class LocalRunner implements Runner {
  private final int parallelism;
  private final ExecutorService threads;
  private final PageStore pages;
  private final Residents residents = new Residents();
  private final Set<LocalJob> running = ConcurrentHashMap.newKeySet();

  public LocalRunner(int parallelism, PageStore pages) {
    this(parallelism, Executors.newFixedThreadPool(parallelism, Daemons.named("task")), pages);
  }

  /** Takes over {@code threads}, and shuts them down at the end. */
  public LocalRunner(int parallelism, ExecutorService threads, PageStore pages) {
    this.parallelism = parallelism;
    this.threads = threads;
    this.pages = pages;
  }

  @Override
  public int parallelism() {
    return parallelism;
  }

  @Override
  public List<Serializable> run(List<Stage> goals) throws InterruptedException {
    LocalJob job = new LocalJob(threads, pages, residents);
    running.add(job);
    try (job) {
      return job.run(goals);
    } finally {
      running.remove(job);
    }
  }

  @Override
  public void close() {
    running.forEach(LocalJob::cancel);
    // A job waits for each of its tasks, and one that is cancelled ends at once.
    threads.shutdownNow().forEach(Runnable::run);
    residents.close();
  }
}
