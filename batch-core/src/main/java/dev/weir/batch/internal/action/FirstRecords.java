package dev.weir.batch.internal.action;

import dev.weir.batch.internal.plan.Drain;
import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.plan.Runner;
import dev.weir.batch.internal.plan.Stage;
import dev.weir.batch.internal.plan.TaskContext;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Finds the first records of a node in some order, holding few more than that at any time. */
public final class FirstRecords<T> implements Drain<T> {
  private record Found<T>(List<T> records) implements Serializable {}

  private final int limit;
  private final Comparator<? super T> order;
  private final TaskContext task;
  private final List<T> kept = new ArrayList<>();

  /**
   * Whether the first {@code limit} of the kept records are sorted, so that later ones can be
   * judged.
   */
  private boolean bounded;

  private FirstRecords(int limit, Comparator<? super T> order, TaskContext task) {
    this.limit = limit;
    this.order = order;
    this.task = task;
  }

  @SuppressWarnings("unchecked") // the tasks report this node's records
  public static <T> List<T> of(Node<T> node, int limit, Comparator<? super T> order, Runner runner)
      throws InterruptedException {
    List<T> all = new ArrayList<>();
    if (limit > 0) {
      for (Serializable report :
          runner.run(List.of(new Stage(node, task -> new FirstRecords<T>(limit, order, task))))) {
        if (report instanceof Found<?> found) { // the nodes may report things of their own
          all.addAll((List<T>) found.records);
        }
      }
      keepFirst(all, limit, order);
    }
    return all;
  }

  @Override
  public Consumer<T> input() {
    return record -> {
      if (!bounded || order.compare(record, kept.get(limit - 1)) < 0) {
        kept.add(record);
        if (kept.size() / 2 >= limit) {
          keepFirst(kept, limit, order);
          bounded = true;
        }
      }
    };
  }

  private static <T> void keepFirst(List<T> records, int limit, Comparator<? super T> order) {
    records.sort(order);
    records.subList(Math.min(limit, records.size()), records.size()).clear();
  }

  @Override
  public void finish() {
    keepFirst(kept, limit, order);
    task.report(new Found<>(kept));
  }
}
