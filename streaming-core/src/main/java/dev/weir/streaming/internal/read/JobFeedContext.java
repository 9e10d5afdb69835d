package dev.weir.streaming.internal.read;

import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.checkpoint.internal.store.CheckpointStore;
import dev.weir.streaming.connector.FeedContext;
import dev.weir.streaming.internal.setup.BadRecords;
import dev.weir.streaming.internal.setup.Settings;
import java.nio.charset.Charset;
import java.util.Map;

/**
 * The {@link FeedContext} of one source, with the parts of the job that an input log needs too.
 *
 * @param scope ends the names of the source's partitions in the checkpoint; empty without a name
 * @param wakeUp makes the loop start a batch now
 */
public record JobFeedContext(
    Map<String, String> saved,
    String scope,
    Settings settings,
    int parallelism,
    CheckpointStore store,
    MemoryBudget memory,
    BadRecords badRecords,
    Runnable wakeUp)
    implements FeedContext {

  @Override
  public boolean untilEnd() {
    return settings.untilEnd();
  }

  @Override
  public Charset encoding() {
    return settings.encoding();
  }

  @Override
  public long bufferBytes() {
    return settings.bufferBytes();
  }
}
