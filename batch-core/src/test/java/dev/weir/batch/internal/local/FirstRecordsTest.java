package dev.weir.batch.internal.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.internal.action.FirstRecords;
import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.batch.internal.memory.PageStore;
import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.plan.Runner;
import java.util.Comparator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class FirstRecordsTest {
  @Property(seed = "1")
  void givesTheHeadOfTheSortedRecords(
      @ForAll List<Byte> records,
      @ForAll @IntRange(max = 30) int limit,
      @ForAll @IntRange(min = 1, max = 4) int partitions)
      throws InterruptedException {
    assertThat(first(Graphs.of(records, partitions), limit))
        .isEqualTo(records.stream().sorted().limit(limit).toList());
  }

  @Test
  void theLargestLimitGivesEverything() throws InterruptedException {
    assertThat(first(Graphs.of(List.of(3, 1, 2), 2), Integer.MAX_VALUE)).containsExactly(1, 2, 3);
  }

  @Test
  void passesOverWhatTheNodesThemselvesReport() throws InterruptedException {
    Node<Integer> talkative =
        Graphs.source(
            2,
            (task, out) -> {
              task.report("a position");
              out.accept(task.partition());
            });

    assertThat(first(talkative, 5)).containsExactly(0, 1);
  }

  private static <T extends Comparable<T>> List<T> first(Node<T> node, int limit)
      throws InterruptedException {
    try (PageStore pages = new PageStore(new MemoryBudget(1 << 20));
        Runner runner = new LocalRunner(2, pages)) {
      return FirstRecords.of(node, limit, Comparator.<T>naturalOrder(), runner);
    }
  }
}
