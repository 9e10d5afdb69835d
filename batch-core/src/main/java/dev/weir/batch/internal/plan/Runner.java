package dev.weir.batch.internal.plan;

import java.io.Serializable;
import java.util.List;

/** Runs graphs of stages, on this machine or on many. It knows nothing of operators. */
public interface Runner extends AutoCloseable {
  /** Returns how many tasks can run at once. */
  int parallelism();

  /**
   * Runs {@code goals} and, once each, the stages that they need. Failed tasks are tried again.
   *
   * @return what the successful attempts {@linkplain TaskContext#report reported}: parents before
   *     their children, and in partition order within a stage
   */
  List<Serializable> run(List<Stage> goals) throws InterruptedException;

  @Override
  void close();
}
