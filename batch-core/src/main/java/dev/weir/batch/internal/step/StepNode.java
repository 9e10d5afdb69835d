package dev.weir.batch.internal.step;

import dev.weir.batch.internal.plan.Cursor;
import dev.weir.batch.internal.plan.Dependency;
import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.plan.TaskContext;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** A parent's records, put through a step in the parent's own task. */
public record StepNode<T, R>(Node<T> parent, Step<T, R> step) implements Node<R> {
  @Override
  public int partitionCount() {
    return parent.partitionCount();
  }

  @Override
  public List<Dependency> dependencies() {
    return List.of(new Dependency.Narrow(parent));
  }

  @Override
  public Cursor open(int partition, TaskContext task, Consumer<? super R> out) throws IOException {
    return parent.open(partition, task, step.feeding(out));
  }

  @Override
  public List<String> preferredHosts(int partition) {
    return parent.preferredHosts(partition);
  }
}
