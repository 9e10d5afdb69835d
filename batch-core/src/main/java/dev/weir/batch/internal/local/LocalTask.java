package dev.weir.batch.internal.local;

import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.batch.internal.memory.Page;
import dev.weir.batch.internal.memory.PageStore;
import dev.weir.batch.internal.plan.Dependency;
import dev.weir.batch.internal.plan.Residents;
import dev.weir.batch.internal.plan.TaskContext;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/** One attempt at a task, and what it wrote and reported. */
final class LocalTask implements TaskContext {
  /** Starts anywhere, so that attempts of different processes differ too. */
  private static final AtomicLong ATTEMPTS = new AtomicLong(new SplittableRandom().nextLong());

  private final LocalJob job;
  private final int partition;
  private final PageStore pages;
  private final Residents residents;
  private final long attempt = ATTEMPTS.incrementAndGet();
  private final Map<Integer, List<Page>> output = new HashMap<>();
  private final List<Serializable> reports = new ArrayList<>();

  LocalTask(LocalJob job, int partition, PageStore pages, Residents residents) {
    this.job = job;
    this.partition = partition;
    this.pages = pages;
    this.residents = residents;
  }

  @Override
  public int partition() {
    return partition;
  }

  @Override
  public long attempt() {
    return attempt;
  }

  @Override
  public MemoryBudget memory() {
    return pages.budget();
  }

  @Override
  public Residents residents() {
    return residents;
  }

  @Override
  public void writeShuffle(int bucket, byte[] page) {
    output.computeIfAbsent(bucket, unused -> new ArrayList<>()).add(pages.store(page));
  }

  @Override
  public List<Page> readShuffle(Dependency.Wide shuffle, int bucket) {
    List<Page> found = new ArrayList<>();
    for (LocalTask writer : job.tasksOf(shuffle.stage())) {
      found.addAll(writer.output.getOrDefault(bucket, List.of()));
    }
    return found;
  }

  @Override
  public void report(Serializable report) {
    reports.add(report);
  }

  @Override
  public void checkNotCancelled() {
    job.checkNotCancelled();
  }

  List<Serializable> reports() {
    return reports;
  }

  void freeOutput() {
    output.values().forEach(bucket -> bucket.forEach(Page::free));
  }
}
