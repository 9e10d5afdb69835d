package dev.weir.streaming.simulation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;

/** An executor without a thread: work runs in its caller, at once or when it is asked for. */
final class InlineExecutor extends AbstractExecutorService {
  private final boolean lazy;
  private final Deque<Runnable> waiting = new ArrayDeque<>();

  InlineExecutor(boolean lazy) {
    this.lazy = lazy;
  }

  @Override
  public void execute(Runnable work) {
    waiting.add(work);
    if (!lazy) {
      runWaiting();
    }
  }

  void runWaiting() {
    while (!waiting.isEmpty()) {
      waiting.remove().run();
    }
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Callable<T> work) {
    return new FutureTask<>(work) {
      @Override
      public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException {
        runWaiting();
        return get();
      }
    };
  }

  @Override
  public void shutdown() {}

  @Override
  public List<Runnable> shutdownNow() {
    waiting.clear();
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return false;
  }

  @Override
  public boolean isTerminated() {
    return false;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    return true;
  }
}
