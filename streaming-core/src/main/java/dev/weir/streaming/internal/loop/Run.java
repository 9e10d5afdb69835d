package dev.weir.streaming.internal.loop;

import dev.weir.batch.internal.plan.Runner;
import dev.weir.streaming.BatchInfo;
import dev.weir.streaming.internal.graph.JobGraph;
import dev.weir.streaming.internal.publish.Delivery;
import dev.weir.streaming.internal.read.Inputs;
import dev.weir.streaming.internal.setup.Environment;
import dev.weir.streaming.internal.setup.Settings;
import java.util.function.Consumer;

/** The parts of a running job that outlast a reload of the checkpoint. */
record Run(
    JobGraph graph,
    Runner runner,
    Inputs inputs,
    Delivery delivery,
    Signals signals,
    Consumer<BatchInfo> listener) {

  Settings settings() {
    return delivery.settings();
  }

  Environment environment() {
    return delivery.environment();
  }
}
