package dev.weir.batch.internal.plan;

import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.batch.internal.memory.Page;
import java.io.Serializable;
import java.util.List;

/** What a {@link Runner} gives to one attempt at one task. Only that task's thread uses it. */
public interface TaskContext {
  int partition();

  /** Returns a number that no other attempt has, in any process. */
  long attempt();

  /** Returns the worker's budget. */
  MemoryBudget memory();

  Residents residents();

  /** Adds a page to a bucket of this stage's shuffle. The array must not change afterwards. */
  void writeShuffle(int bucket, byte[] page);

  /** Returns a bucket's pages in the order of the tasks that wrote them, so that reruns agree. */
  List<Page> readShuffle(Dependency.Wide shuffle, int bucket);

  /** Sends something to the driver, if this attempt succeeds. */
  void report(Serializable report);

  /** Throws if the job no longer wants this task's result. */
  void checkNotCancelled();
}
