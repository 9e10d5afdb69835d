package dev.weir.batch.internal.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Aggregators;
import dev.weir.batch.Pair;
import dev.weir.batch.WeirException;
import dev.weir.batch.function.Function;
import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.batch.internal.memory.PageStore;
import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.plan.Runner;
import dev.weir.batch.internal.shuffle.SharedNode;
import dev.weir.batch.internal.step.CallSite;
import dev.weir.batch.internal.step.Step;
import dev.weir.batch.internal.step.StepNode;
import dev.weir.batch.internal.support.Daemons;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LocalRunnerTest {
  private final MemoryBudget budget = new MemoryBudget(1 << 20);
  private final PageStore pages = new PageStore(budget);
  private final ExecutorService threads = Executors.newFixedThreadPool(2);
  private final Runner runner = new LocalRunner(2, threads, pages);
  private final AtomicIntegerArray attempts = new AtomicIntegerArray(3);

  @AfterEach
  void allMemoryComesBack() throws InterruptedException {
    runner.close();
    assertThat(threads.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    pages.close();
    assertThat(budget.usedBytes()).isZero();
  }

  @Test
  void aSharedNodeIsComputedOnceForAllItsChildren() throws InterruptedException {
    Node<Integer> shared =
        new SharedNode<>(
            Graphs.<Integer>source(
                3,
                (task, out) -> {
                  attempts.incrementAndGet(task.partition());
                  out.accept(task.partition());
                }));
    Node<Integer> tens = new StepNode<>(shared, Step.map(n -> 10 * n, CallSite.here("map")));

    assertThat(runner.run(List.of(Graphs.reporting(shared), Graphs.reporting(tens))))
        .containsExactly(0, 1, 2, 0, 10, 20);
    assertThat(attempts).containsExactly(1, 1, 1);
  }

  @Test
  void onlyTheFailedPartitionRunsAgainAndItsFailedAttemptsLeaveNoTrace()
      throws InterruptedException {
    Node<Integer> flaky =
        Graphs.source(
            3,
            (task, out) -> {
              int attempt = attempts.incrementAndGet(task.partition());
              task.report("attempt " + attempt);
              // Enough to fill several pages before the failure.
              IntStream.range(0, 20_000).forEach(out::accept);
              if (task.partition() == 1 && attempt < 3) {
                throw new IOException("not yet");
              }
            });
    Node<Integer> shuffled = new SharedNode<>(flaky);

    assertThat(Graphs.collect(Graphs.aggregate(shuffled, n -> "all", Aggregators.count()), runner))
        .containsExactly("attempt 1", "attempt 3", "attempt 1", Pair.of("all", 60_000L));
    assertThat(attempts).containsExactly(1, 3, 1);
  }

  @Test
  void aRefusalIsNotTriedAgain() {
    WeirException refusal = new WeirException("No.");
    Node<Integer> refusing =
        Graphs.source(
            1,
            (task, out) -> {
              attempts.incrementAndGet(0);
              throw refusal;
            });

    assertThatThrownBy(() -> Graphs.collect(refusing, runner)).isSameAs(refusal);
    assertThat(attempts.get(0)).isEqualTo(1);
  }

  @Test
  void aFunctionThatKeepsFailingIsNamedWithItsLineAndNotTheStepBeforeIt() {
    IOException cause = new IOException("broken");
    Node<Integer> pushed =
        new StepNode<>(
            Graphs.of(List.of(1), 1),
            Step.<Integer, Integer>mapMulti((n, out) -> out.accept(n), CallSite.here("mapMulti")));
    Function<Integer, Integer> broken =
        n -> {
          attempts.incrementAndGet(0);
          throw cause;
        };
    int nextLine = new Throwable().getStackTrace()[0].getLineNumber() + 1;
    Node<Integer> mapped = map(pushed, broken);

    assertThatThrownBy(() -> Graphs.collect(mapped, runner))
        .hasMessage("map at LocalRunnerTest.java:%d failed: java.io.IOException: broken", nextLine)
        .hasCause(cause);
    assertThat(attempts.get(0)).isEqualTo(3);
  }

  private static Node<Integer> map(Node<Integer> parent, Function<Integer, Integer> function) {
    return new StepNode<>(parent, Step.map(function, CallSite.here("map")));
  }

  @Test
  void stepsAreFusedInTheirOrder() throws InterruptedException {
    CallSite site = CallSite.here("step");
    Node<Integer> odd =
        new StepNode<>(Graphs.of(List.of(1, 2, 3), 2), Step.filter(n -> n % 2 == 1, site));
    Node<Integer> twice = new StepNode<>(odd, Step.flatMap(n -> List.of(n, -n).iterator(), site));

    assertThat(Graphs.collect(map(twice, n -> n + 1), runner)).containsExactly(2, 0, 4, -2);
  }

  @Test
  void anInterruptedCallerReturnsAtOnceAndItsLateTasksKeepNothing() throws InterruptedException {
    Thread caller = Thread.currentThread();
    CountDownLatch returned = new CountDownLatch(1);
    Node<Integer> slow =
        Graphs.source(
            1,
            (task, out) -> {
              caller.interrupt();
              returned.await();
              out.accept(1);
            });

    assertThatThrownBy(() -> Graphs.collect(new SharedNode<>(slow), runner))
        .isInstanceOf(InterruptedException.class);
    returned.countDown();

    assertThat(Graphs.collect(Graphs.of(List.of(7), 1), runner)).containsExactly(7);
    threads.shutdown();
    assertThat(threads.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    assertThat(budget.usedBytes()).isZero();
  }

  @Test
  void closingReleasesACallerWhoseTasksHaveNotAllStarted() throws InterruptedException {
    CountDownLatch submitted = new CountDownLatch(3);
    ExecutorService oneThread =
        new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()) {
          @Override
          public void execute(Runnable task) {
            super.execute(task);
            submitted.countDown();
          }
        };
    Runner narrow = new LocalRunner(1, oneThread, pages);
    Node<Integer> stuck = Graphs.source(3, (task, out) -> new CountDownLatch(1).await());
    FutureTask<?> call = new FutureTask<>(() -> Graphs.collect(stuck, narrow));
    Daemons.start("caller", call);
    submitted.await();

    narrow.close();

    assertThatThrownBy(() -> call.get(1, TimeUnit.MINUTES))
        .hasCauseInstanceOf(CancellationException.class);
  }
}
