package dev.weir.batch.internal.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Aggregator;
import dev.weir.batch.Aggregators;
import dev.weir.batch.Pair;
import dev.weir.batch.Text;
import dev.weir.batch.WeirException;
import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.batch.internal.memory.PageStore;
import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.plan.Runner;
import dev.weir.batch.internal.step.CallSite;
import dev.weir.batch.internal.step.Step;
import dev.weir.batch.internal.step.StepNode;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CombiningShuffleTest {
  private static final long AMPLE_BYTES = 1L << 30;

  @Property(seed = "1", tries = 40)
  void givesWhatAPlainFoldGivesWithAnyBudget(@ForAll Random random) throws InterruptedException {
    int keys = 1 << random.nextInt(14);
    List<Pair<Object, Long>> records = new ArrayList<>();
    for (int left = random.nextInt(15_000); left > 0; left--) {
      records.add(Pair.of(key(random.nextInt(keys)), (long) random.nextInt()));
    }
    long budgetBytes = 1L << random.nextInt(24);
    int partitions = 1 + random.nextInt(3);

    switch (random.nextInt(3)) {
      case 0 -> check(records, partitions, budgetBytes, Aggregators.sum(Pair::value), Long::sum);
      case 1 -> check(records, partitions, budgetBytes, Aggregators.min(Pair::value), Math::min);
      default -> check(records, partitions, budgetBytes, Aggregators.max(Pair::value), Math::max);
    }
  }

  private static Object key(int number) {
    return switch (number % 6) {
      case 0 -> number == 0 ? null : Text.of("w" + number);
      case 1 -> Text.of("x".repeat(number % 20) + number);
      case 2 -> "w" + number;
      case 3 -> (long) number;
      case 4 -> Pair.of(number, "a key that is too long to pack");
      default -> Text.of("y".repeat(number / 6 % 30));
    };
  }

  @Test
  void spillsWhenThereIsNoMemoryAtAll() throws InterruptedException {
    assertThat(checkSums(cycle(20_000, 5000, CombiningShuffleTest::key), 0)).isPositive();
  }

  @Test
  void takesKeysLargerThanItsTable() throws InterruptedException {
    assertThat(checkSums(cycle(40, 7, i -> Text.of("k".repeat(70_000 + i))), 100_000)).isPositive();
  }

  @Test
  void keysThatRepeatAreWrittenOnce() throws InterruptedException {
    assertThat(bytesWritten(cycle(50_000, 10, i -> i))).isLessThan(100);
  }

  @Test
  void combiningStopsOnceKeysHaveProvedDistinctAndTheTotalsStayRight() throws InterruptedException {
    List<Pair<Object, Long>> records = cycle(140_000, 140_000, i -> i);
    long distinctBytes = bytesWritten(records);
    records.addAll(cycle(10_000, 1, i -> i));

    assertThat(bytesWritten(records)).isGreaterThan(distinctBytes + 10_000);
    assertThat(checkSums(records, AMPLE_BYTES)).isZero();
  }

  @ParameterizedTest(name = "in {0} partitions")
  @ValueSource(ints = {1, 2})
  void aSumThatOverflowsIsAnError(int partitions) {
    List<Pair<Object, Long>> records = List.of(Pair.of("a", Long.MAX_VALUE), Pair.of("a", 1L));

    assertThatThrownBy(
            () -> check(records, partitions, AMPLE_BYTES, Aggregators.sum(Pair::value), Long::sum))
        .isInstanceOf(WeirException.class)
        .hasMessageMatching("sum at CombiningShuffleTest.java:\\d+ failed: .*overflow");
  }

  private static List<Pair<Object, Long>> cycle(int count, int keys, IntFunction<Object> key) {
    List<Pair<Object, Long>> records = new ArrayList<>();
    IntStream.range(0, count).forEach(i -> records.add(Pair.of(key.apply(i % keys), (long) i)));
    return records;
  }

  private static long bytesWritten(List<Pair<Object, Long>> records) throws InterruptedException {
    PageStore pages = new PageStore(new MemoryBudget(AMPLE_BYTES));
    Node<Pair<Object, Long>> totals =
        Graphs.aggregate(Graphs.of(records, 1), Pair::key, Aggregators.count());
    // While the shuffle is being read, its pages are all that the budget counts.
    Step<Pair<Object, Long>, Long> used =
        Step.map(total -> pages.budget().usedBytes(), CallSite.here("map"));
    try (pages;
        Runner runner = new LocalRunner(1, pages)) {
      return (Long) Graphs.collect(new StepNode<>(totals, used), runner).get(0);
    }
  }

  private static long checkSums(List<Pair<Object, Long>> records, long budgetBytes)
      throws InterruptedException {
    return check(records, 1, budgetBytes, Aggregators.sum(Pair::value), Long::sum);
  }

  /** Returns how many bytes were spilled. */
  private static long check(
      List<Pair<Object, Long>> records,
      int partitions,
      long budgetBytes,
      Aggregator<Pair<Object, Long>, Long> aggregator,
      LongBinaryOperator fold)
      throws InterruptedException {
    Map<Object, Long> expected = new HashMap<>();
    records.forEach(record -> expected.merge(record.key(), record.value(), fold::applyAsLong));
    PageStore pages = new PageStore(new MemoryBudget(budgetBytes));
    try (pages;
        Runner runner = new LocalRunner(2, pages)) {
      List<Serializable> totals =
          Graphs.collect(
              Graphs.aggregate(Graphs.of(records, partitions), Pair::key, aggregator), runner);

      Map<Object, Object> actual = new HashMap<>();
      for (Serializable total : totals) {
        actual.put(((Pair<?, ?>) total).key(), ((Pair<?, ?>) total).value());
      }
      assertThat(actual).hasSameSizeAs(totals).isEqualTo(expected);
      return pages.spilledBytes();
    } finally {
      assertThat(pages.budget().usedBytes()).isZero();
    }
  }
}
