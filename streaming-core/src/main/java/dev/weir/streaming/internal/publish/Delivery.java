package dev.weir.streaming.internal.publish;

import dev.weir.batch.WeirException;
import dev.weir.checkpoint.internal.store.CheckpointStore;
import dev.weir.streaming.connector.Sink;
import dev.weir.streaming.internal.setup.BadRecords;
import dev.weir.streaming.internal.setup.Environment;
import dev.weir.streaming.internal.setup.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The parts of a job that committing and publishing use.
 *
 * @param scratch where tasks stage the output of a {@link HoldingSink}
 */
public record Delivery(
    Settings settings,
    Environment environment,
    CheckpointStore store,
    CheckpointStore scratch,
    BadRecords badRecords) {
  private static final Logger LOG = LoggerFactory.getLogger(Delivery.class);

  /** Returns where a task stages a sink's records. */
  public CheckpointStore stagingFor(Sink<?> sink) {
    return sink instanceof HoldingSink ? scratch : store;
  }

  /** Refuses to go on, unless the user has given up this sink's output. */
  void requireDropped(String sink, String problem) {
    if (!settings.droppedOutputs().contains(sink)) {
      throw new WeirException(problem + " with --drop-output '" + sink + "'.");
    }
    LOG.warn("Gave up the committed output that was still owed to {}.", sink);
  }
}
