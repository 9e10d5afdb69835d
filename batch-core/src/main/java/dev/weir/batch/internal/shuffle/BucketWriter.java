package dev.weir.batch.internal.shuffle;

import dev.weir.batch.internal.plan.TaskContext;
import dev.weir.batch.io.ByteOutput;
import org.jspecify.annotations.Nullable;

/** Gathers one task's shuffle rows into a page for each bucket. */
final class BucketWriter implements AutoCloseable {
  private final TaskContext task;
  private final @Nullable ByteOutput[] open;
  private final int pageBytes;
  private long reservedBytes;

  BucketWriter(TaskContext task, int buckets) {
    this.task = task;
    this.open = new ByteOutput[buckets];
    // All open pages together take a small share of the budget.
    this.pageBytes =
        (int) Math.max(1 << 10, Math.min(64 << 10, task.memory().limitBytes() / 32 / buckets));
  }

  int buckets() {
    return open.length;
  }

  /** Returns where to write one whole row. */
  ByteOutput nextRow(int bucket) {
    ByteOutput page = open[bucket];
    if (page == null) {
      task.memory().reserve(pageBytes);
      reservedBytes += pageBytes;
    } else if (page.size() < pageBytes) {
      return page;
    } else {
      task.writeShuffle(bucket, page.toByteArray());
    }
    page = new ByteOutput();
    open[bucket] = page;
    return page;
  }

  void finish() {
    for (int bucket = 0; bucket < open.length; bucket++) {
      ByteOutput page = open[bucket];
      if (page != null) {
        task.writeShuffle(bucket, page.toByteArray());
      }
    }
  }

  @Override
  public void close() {
    task.memory().release(reservedBytes);
  }
}
