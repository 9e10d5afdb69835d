package dev.weir.batch.internal.plan;

import java.io.IOException;
import java.io.Serializable;
import java.util.function.Consumer;

/** Where the records of one task end up. */
public interface Drain<T> extends AutoCloseable {
  /** Returns the end of the task's fused chain. */
  Consumer<T> input();

  /** Called after the last record, unless the task failed. */
  void finish() throws IOException;

  @Override
  default void close() {}

  /** Opens a drain for each task of a stage. */
  interface Factory<T> extends Serializable {
    Drain<T> open(TaskContext task);
  }
}
