package dev.weir.streaming.internal.loop;

import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.plan.Stage;
import dev.weir.batch.internal.shuffle.SharedNode;
import dev.weir.checkpoint.internal.log.Snapshot;
import dev.weir.streaming.connector.Sink;
import dev.weir.streaming.internal.graph.BatchScope;
import dev.weir.streaming.internal.graph.JobGraph;
import dev.weir.streaming.internal.graph.Output;
import dev.weir.streaming.internal.graph.SourceStream;
import dev.weir.streaming.internal.graph.StateStream;
import dev.weir.streaming.internal.graph.StreamNode;
import dev.weir.streaming.internal.publish.Stager;
import dev.weir.streaming.internal.state.History;
import dev.weir.streaming.internal.state.Shards;
import dev.weir.streaming.internal.state.StateNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns a job's streams into the stages of one batch: one job for all sinks. */
final class BatchPlan implements BatchScope {
  private final Run run;
  private final JobGraph graph;
  private final Head head;
  private final History history;
  private final NextBatch batch;
  private final Map<StreamNode<?>, Node<?>> nodes = new HashMap<>();
  private final List<Stage> goals = new ArrayList<>();
  private boolean hasInput;

  BatchPlan(Run run, Head head, History history, NextBatch batch) {
    this.run = run;
    this.graph = run.graph();
    this.head = head;
    this.history = history;
    this.batch = batch;
    graph.outputs().stream().map(Output::stream).distinct().forEach(this::stageOutputOf);
    graph.states().stream()
        .filter(state -> graph.consumersOf(state) == 0)
        .forEach(this::stageOutputOf);
  }

  List<Stage> goals() {
    return goals;
  }

  /** Returns whether there is anything to run. */
  boolean hasWork() {
    return hasInput || batch.snapshot().hasImages();
  }

  @SuppressWarnings("unchecked") // these are the outputs of this stream
  private <T> void stageOutputOf(StreamNode<T> stream) {
    List<Stager.Target<T>> targets = new ArrayList<>();
    for (Output<?> output : graph.outputs()) {
      if (output.stream() == stream) {
        Sink<? super T> sink = ((Output<T>) output).sink();
        targets.add(
            new Stager.Target<>(
                sink.name(), sink.format(), output.site(), run.delivery().stagingFor(sink)));
      }
    }
    long sequence = batch.sequence();
    goals.add(new Stage(batchOf(stream), task -> new Stager<>(targets, sequence, task)));
  }

  @Override
  @SuppressWarnings("unchecked") // each stream maps to a node of its own type
  public <T> Node<T> batchOf(StreamNode<T> stream) {
    Node<T> node = (Node<T>) nodes.get(stream);
    if (node == null) {
      node = stream.instantiate(this);
      if (graph.consumersOf(stream) > 1) {
        node = new SharedNode<>(node);
      }
      nodes.put(stream, node);
    }
    return node;
  }

  @Override
  public <T> Node<T> read(SourceStream<T> source) {
    Node<T> node = run.inputs().plan(source, head.positions());
    hasInput |= node.partitionCount() > 0;
    return node;
  }

  @Override
  public <T, R> Node<R> update(StateStream<T, R> state, Node<T> input) {
    String name = graph.nameOf(state);
    return new StateNode<>(
        new Shards<>(name, state.operator(), head.versions(name), history),
        state.operator().shuffle(input, Snapshot.KEY_GROUPS),
        batch.sequence(),
        graph.states().indexOf(state),
        batch.timeMillis(),
        batch.snapshot(),
        graph.consumersOf(state) > 0);
  }
}
