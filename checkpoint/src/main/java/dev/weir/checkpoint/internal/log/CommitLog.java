package dev.weir.checkpoint.internal.log;

import dev.weir.checkpoint.internal.store.CheckpointStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The commits in a store, for one spell of ownership. One thread appends; any may read. */
public final class CommitLog {
  private final CheckpointStore store;
  private volatile @Nullable Commit last;

  private CommitLog(CheckpointStore store) {
    this.store = store;
  }

  /**
   * Takes ownership, finds the last commit, and deletes the blobs that were made for later ones.
   */
  public static CommitLog takeOver(CheckpointStore store) {
    store.takeOwnership();
    CommitLog log = new CommitLog(store);
    long sequence =
        store.last(Names.COMMITS, Names.after(Names.COMMITS)).map(Names::number).orElse(0L);
    log.last = sequence == 0 ? null : log.read(sequence);
    for (String kind : List.of(Names.STATE, Names.OUTPUT)) {
      store.deleteRange(Names.numbered(kind, sequence + 1), Names.after(kind));
    }
    return log;
  }

  public CheckpointStore store() {
    return store;
  }

  /** Returns the last durable commit, or null in a new checkpoint. */
  public @Nullable Commit last() {
    return last;
  }

  public Commit read(long sequence) {
    String name = Names.numbered(Names.COMMITS, sequence);
    return CommitCodec.decode(store.require(name), name, store.location());
  }

  /** Returns the commits that make up the positions and state after {@code head}, oldest first. */
  public List<Commit> chain(Commit head) {
    return LongStream.rangeClosed(head.snapshot().base(), head.sequence())
        .mapToObj(this::read)
        .toList();
  }

  /** Returns where each source partition stands after {@code head}. */
  public Map<String, String> positions(Commit head) {
    List<Commit> chain = chain(head);
    Map<String, String> positions = new HashMap<>(chain.get(0).positions());
    for (Commit commit : chain) {
      commit.ranges().forEach(range -> positions.put(range.partition(), range.to()));
    }
    return positions;
  }

  /** Makes a commit durable, with every blob that was put before it. */
  public void append(Commit commit) {
    long expected = lastSequence() + 1;
    if (commit.sequence() != expected) {
      throw new IllegalStateException("commit " + commit.sequence() + " in place of " + expected);
    }
    store.commit(Names.numbered(Names.COMMITS, expected), CommitCodec.encode(commit));
    last = commit;
  }

  private long lastSequence() {
    Commit known = last;
    return known == null ? 0 : known.sequence();
  }
}
