package dev.weir.checkpoint.internal.log;

import dev.weir.checkpoint.internal.store.CheckpointStore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Deletes the history that is too old or too large. It cuts only at the start of a whole snapshot,
 * so what remains can always be loaded, and the newest snapshot stays whatever the limits say.
 */
public final class Retention {
  private final CommitLog log;
  private final long keepMillis;
  private final long keepBytes;

  private @Nullable Commit oldest;

  /** Moves forward until it is the first commit that does not need {@link #oldest}. */
  private @Nullable Commit candidate;

  public Retention(CommitLog log, long keepMillis, long keepBytes) {
    this.log = log;
    this.keepMillis = keepMillis;
    this.keepBytes = keepBytes;
  }

  /** Applies the limits, as they stand at the newest commit. */
  public void trim(Commit newest) {
    Commit first = oldest == null ? readOldest() : oldest;
    Commit next = candidate == null ? first : candidate;
    while (newest.snapshot().base() > first.sequence()) {
      while (next.snapshot().base() <= first.sequence()) {
        next = log.read(next.sequence() + 1);
      }
      boolean tooOld = newest.writtenAtMillis() - next.writtenAtMillis() >= keepMillis;
      long heldBytes = newest.totalBytes() - first.totalBytes() + first.bytes();
      if (!tooOld && heldBytes <= keepBytes) {
        break;
      }
      first = log.read(next.snapshot().base());
      deleteBefore(first);
    }
    oldest = first;
    candidate = next;
  }

  private Commit readOldest() {
    return log.read(
        Names.number(log.store().list(Names.COMMITS, Names.after(Names.COMMITS), 1).get(0)));
  }

  private void deleteBefore(Commit base) {
    CheckpointStore store = log.store();
    // Commits go first: a crash may leave blobs for the next trim, but no commit without its blobs.
    for (String kind : List.of(Names.COMMITS, Names.STATE, Names.OUTPUT)) {
      store.deleteRange(kind, Names.numbered(kind, base.sequence()));
    }
    base.positions()
        .forEach(
            (partition, position) -> {
              if (partition.startsWith(Names.INPUT)) {
                store.deleteRange(
                    Names.chunk(partition, 0), Names.chunk(partition, Long.parseLong(position)));
              }
            });
  }
}
