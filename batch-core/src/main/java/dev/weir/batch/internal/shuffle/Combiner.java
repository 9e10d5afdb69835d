package dev.weir.batch.internal.shuffle;

import dev.weir.batch.function.Function;
import dev.weir.batch.internal.aggregate.Accumulators;
import dev.weir.batch.internal.aggregate.Fold;
import dev.weir.batch.internal.aggregate.KeyedAccumulators;
import dev.weir.batch.internal.codec.EncodedKey;
import dev.weir.batch.internal.codec.KeyTable;
import dev.weir.batch.internal.codec.PackedKeys;
import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.batch.internal.plan.Drain;
import dev.weir.batch.internal.plan.TaskContext;
import dev.weir.batch.internal.step.CallSite;
import dev.weir.batch.internal.step.OutOfLine;
import dev.weir.batch.internal.step.Specializer;
import dev.weir.batch.io.ByteOutput;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The writing side of a shuffle by key. It folds the records of each key first, for as long as that
 * shrinks the data, and writes rows that {@link KeyedAccumulators} reads.
 */
final class Combiner<T> implements Drain<T> {
  /** Fewer keys than this say too little about how often keys repeat. */
  private static final int KEYS_BEFORE_JUDGING = 1 << 17;

  /** Bounds the arena, and the time that one flush takes. */
  private static final long TABLE_BYTES_MAX = 256 << 20;

  /** A table this small is allowed even when the budget is spent, so that combining goes on. */
  private static final long TABLE_BYTES_FREE = 64 << 10;

  private final Function<? super T, ?> keyOf;
  private final Accumulators<? super T, ?> accumulators;
  private final CallSite site;
  private final MemoryBudget memory;
  private final BucketWriter out;
  private final EncodedKey key = new EncodedKey();
  private final OutOfLine stageRareKey = new OutOfLine(this::stageRareKey);
  private final OutOfLine foldStaged = new OutOfLine(this::foldStaged);

  /** Keys are looked up many at a time, which is much faster than one by one. */
  private final PackedKeys staged;

  private final int[] ids;
  private KeyTable keys = new KeyTable();
  private long records;
  private long reservedBytes;
  private boolean combining = true;
  private boolean judged;

  Combiner(
      Function<? super T, ?> keyOf,
      Fold<? super T, ?> fold,
      CallSite site,
      TaskContext task,
      int buckets) {
    this.keyOf = keyOf;
    this.accumulators = fold.newAccumulators();
    this.site = site;
    this.memory = task.memory();
    this.out = new BucketWriter(task, buckets);
    this.ids = new int[accumulators.stagedMax()];
    this.staged = new PackedKeys(ids.length);
  }

  @Override
  public Consumer<T> input() {
    return Specializer.create(CombiningInput.class, keyOf, accumulators, site, this);
  }

  int stagedCount() {
    return staged.size();
  }

  /** Takes the key of the record that was just staged in the accumulators. */
  void stageKey(@Nullable Object decoded) {
    key.encode(decoded);
    if (!staged.tryAdd(key)) {
      stageRareKey.run();
    }
    if (staged.size() == ids.length) {
      foldStaged.run();
    }
  }

  private void stageRareKey() {
    staged.add(key);
    if (staged.arenaBytes() > TABLE_BYTES_FREE) {
      foldStaged();
    }
  }

  private void foldStaged() {
    if (combining) {
      combine();
    } else {
      passOn();
    }
    staged.clear();
  }

  private void combine() {
    int known = keys.size();
    keys.idsOf(staged, ids);
    for (int id = known; id < keys.size(); id++) {
      accumulators.reset(id);
    }
    accumulators.addStaged(ids, staged.size());
    records += staged.size();

    long neededBytes = keys.memoryBytes() + accumulators.memoryBytes() - TABLE_BYTES_FREE;
    boolean full = neededBytes > reservedBytes && !tryReserve(neededBytes);
    if (full || (!judged && keys.size() >= KEYS_BEFORE_JUDGING)) {
      judged = true;
      combining = records > keys.size() + keys.size() / 8;
      if (full || !combining) {
        flush();
      }
    }
  }

  private void passOn() {
    for (int i = 0; i < staged.size(); i++) {
      ids[i] = i;
      accumulators.reset(i);
    }
    accumulators.addStaged(ids, staged.size());
    for (int i = 0; i < staged.size(); i++) {
      staged.read(i, key);
      writeRow(i);
    }
  }

  private boolean tryReserve(long totalBytes) {
    if (totalBytes > TABLE_BYTES_MAX || !memory.tryReserve(totalBytes - reservedBytes)) {
      return false;
    }
    reservedBytes = totalBytes;
    return true;
  }

  private void flush() {
    for (int id = 0; id < keys.size(); id++) {
      keys.read(id, key);
      writeRow(id);
    }
    keys = new KeyTable();
    accumulators.clear();
    records = 0;
    releaseTable();
  }

  private void writeRow(int id) {
    ByteOutput row = out.nextRow(key.bucket(out.buckets()));
    key.writeTo(row);
    accumulators.write(id, row);
  }

  private void releaseTable() {
    memory.release(reservedBytes);
    reservedBytes = 0;
  }

  @Override
  public void finish() {
    foldStaged();
    flush();
    out.finish();
  }

  @Override
  public void close() {
    releaseTable();
    out.close();
  }
}
