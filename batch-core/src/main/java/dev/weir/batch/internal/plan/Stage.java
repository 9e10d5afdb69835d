package dev.weir.batch.internal.plan;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** A narrow chain of nodes and its drain, run as one fused loop for each partition. */
public final class Stage implements Serializable {
  private static final AtomicLong IDS = new AtomicLong();

  private final long id = IDS.incrementAndGet();
  private final Chain<?> chain;
  private final List<Dependency.Wide> inputs;

  public <T> Stage(Node<T> last, Drain.Factory<? super T> drain) {
    this.chain = new Chain<>(last, drain);
    this.inputs = shufflesBehind(last);
  }

  private static List<Dependency.Wide> shufflesBehind(Node<?> last) {
    Set<Dependency.Wide> shuffles = new LinkedHashSet<>();
    Set<Node<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Node<?>> open = new ArrayDeque<>(List.of(last));
    while (!open.isEmpty()) {
      for (Dependency dependency : open.pop().dependencies()) {
        if (dependency instanceof Dependency.Wide wide) {
          shuffles.add(wide);
        } else if (dependency instanceof Dependency.Narrow narrow && seen.add(narrow.parent())) {
          open.push(narrow.parent());
        }
      }
    }
    return List.copyOf(shuffles);
  }

  public long id() {
    return id;
  }

  /** Returns the shuffles that must be written before this stage runs. */
  public List<Dependency.Wide> inputs() {
    return inputs;
  }

  public int taskCount() {
    return chain.last.partitionCount();
  }

  public List<String> preferredHosts(int partition) {
    return chain.last.preferredHosts(partition);
  }

  public void run(TaskContext task) throws IOException {
    chain.run(task);
  }

  private record Chain<T>(Node<T> last, Drain.Factory<? super T> drains) implements Serializable {
    void run(TaskContext task) throws IOException {
      try (Drain<? super T> drain = drains.open(task);
          Cursor cursor = last.open(task.partition(), task, drain.input())) {
        while (cursor.advance()) {
          task.checkNotCancelled();
        }
        drain.finish();
      }
    }
  }
}
