package dev.weir.streaming.internal.state;

import dev.weir.checkpoint.internal.log.Commit;
import dev.weir.checkpoint.internal.store.CheckpointStore;
import java.io.Serializable;
import java.util.List;

/** The checkpoint as a task sees it: where its blobs go, and the commit that its batch follows. */
public interface History extends Serializable {
  CheckpointStore store();

  /**
   * Waits until the commit before this batch is durable, and returns all that make up its state.
   */
  List<Commit> awaitChain();
}
