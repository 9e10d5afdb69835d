package dev.weir.streaming.internal.publish;

import dev.weir.checkpoint.internal.log.Blob;
import dev.weir.checkpoint.internal.log.Commit;
import dev.weir.checkpoint.internal.log.Snapshot;
import java.util.List;
import java.util.Map;

/**
 * A commit as the loop hands it over; see {@link Commit} for the fields. The sinks' part is added
 * when the commit before it is published.
 *
 * @param staged the blobs that tasks staged, by sink
 * @param closing whether sinks should publish all that they hold
 */
public record Draft(
    long sequence,
    long batch,
    long batchTimeMillis,
    Map<String, String> positions,
    List<Commit.Range> ranges,
    Snapshot snapshot,
    List<Commit.State> states,
    Map<String, List<Blob>> staged,
    boolean closing) {}
