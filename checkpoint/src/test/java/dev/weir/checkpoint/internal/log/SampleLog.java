package dev.weir.checkpoint.internal.log;

import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.batch.internal.memory.PageStore;
import dev.weir.checkpoint.internal.store.CheckpointStore;
import dev.weir.checkpoint.internal.store.ScratchStore;
import java.util.List;
import java.util.Map;

/** A log in memory whose commit N is made at second N, with one state blob and one input chunk. */
final class SampleLog {
  static final String PARTITION = Names.INPUT + "socket";
  static final int STATE_BYTES = 10_000;

  final CheckpointStore store = new ScratchStore(new PageStore(new MemoryBudget(Long.MAX_VALUE)));
  final CommitLog log = CommitLog.takeOver(store);

  /** Appends a commit with images of this many key groups; the first is always whole. */
  Commit append(int groups) {
    Commit last = log.last();
    long sequence = last == null ? 1 : last.sequence() + 1;
    Snapshot snapshot = Snapshot.first(1);
    if (last != null) {
      snapshot =
          groups == 0 ? last.snapshot().paused() : last.snapshot().advanced(sequence, groups);
    }
    store.put(Names.numbered(PARTITION + "/", sequence), new byte[1]);
    Commit commit =
        new Commit(
                "job",
                sequence,
                0,
                sequence,
                0,
                sequence * 1000,
                snapshot.start() == sequence ? Map.of(PARTITION, "" + sequence) : Map.of(),
                List.of(new Commit.Range(PARTITION, "" + sequence, "" + (sequence + 1), 1, 1)),
                snapshot,
                List.of(new Commit.State("state", "shape", 0, write(Names.STATE, sequence))),
                List.of(),
                0,
                0)
            .withTotalsAfter(last);
    log.append(commit);
    return commit;
  }

  List<Blob> write(String kind, long sequence) {
    BlobWriter writer = new BlobWriter(store, kind, sequence, 0, 0);
    writer.nextRecord().write(new byte[STATE_BYTES], 0, STATE_BYTES);
    return writer.finish();
  }

  /** Returns the numbers that follow a prefix in the names of the store. */
  List<Long> numbers(String prefix) {
    return store.list(prefix, Names.after(prefix), Integer.MAX_VALUE).stream()
        .map(name -> Names.number(name.substring(0, prefix.length() + 16)))
        .toList();
  }
}
