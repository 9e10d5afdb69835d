package dev.weir.batch.internal.shuffle;

import dev.weir.batch.function.Function;
import dev.weir.batch.internal.aggregate.Accumulators;
import dev.weir.batch.internal.aggregate.KeyedAccumulators;
import dev.weir.batch.internal.codec.EncodedKey;
import dev.weir.batch.internal.codec.KeyTable;
import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.batch.internal.plan.Drain;
import dev.weir.batch.internal.step.CallSite;
import dev.weir.batch.internal.step.Specializer;
import dev.weir.batch.io.ByteOutput;
import java.util.function.Consumer;

/**
 * The writing side of a shuffle by key. It folds the records of each key first, and writes rows
 * that {@link KeyedAccumulators} reads. A template for {@link Specializer}.
 */
final class Combiner<T> implements Drain<T>, Consumer<T> {
  /** Fewer keys than this say too little about how often keys repeat. */
  private static final int KEYS_BEFORE_JUDGING = 1 << 17;

  /** Bounds the arena, and the time that one flush takes. */
  private static final long TABLE_BYTES_MAX = 256 << 20;

  /** A table this small is allowed even when the budget is spent, so that combining goes on. */
  private static final long TABLE_BYTES_FREE = 64 << 10;

  private final Function<T, ?> keyOf;
  private final Accumulators<T, ?> accumulators;
  private final CallSite site;
  private final MemoryBudget memory;
  private final BucketWriter out;
  private final EncodedKey encoded = new EncodedKey();
  private KeyTable keys = new KeyTable();
  private boolean combining = true;
  private long records;
  private long reservedBytes;

  Combiner(
      Function<T, ?> keyOf,
      Accumulators<T, ?> accumulators,
      CallSite site,
      MemoryBudget memory,
      BucketWriter out) {
    this.keyOf = keyOf;
    this.accumulators = accumulators;
    this.site = site;
    this.memory = memory;
    this.out = out;
  }

  @Override
  public Consumer<T> input() {
    return this;
  }

  @Override
  public void accept(T record) {
    Object key;
    try {
      key = keyOf.call(record);
    } catch (Exception e) {
      throw site.failure(e);
    }
    if (!combining) {
      passOn(key, record);
      return;
    }
    records++;
    int known = keys.size();
    int id = keys.idOf(key);
    if (id == known) {
      accumulators.reset(id);
    }
    accumulators.add(id, record);
    if (id == known) {
      afterNewKey();
    }
  }

  private void passOn(Object key, T record) {
    encoded.encode(key);
    accumulators.reset(0);
    accumulators.add(0, record);
    writeRow(0);
  }

  private void afterNewKey() {
    long neededBytes = keys.memoryBytes() + accumulators.memoryBytes() - TABLE_BYTES_FREE;
    boolean full = neededBytes > reservedBytes && !tryReserve(neededBytes);
    if (full || keys.size() == KEYS_BEFORE_JUDGING) {
      combining = records > keys.size() + keys.size() / 8;
      if (full || !combining) {
        flush();
      }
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
      keys.read(id, encoded);
      writeRow(id);
    }
    keys = new KeyTable();
    accumulators.clear();
    records = 0;
    releaseTable();
  }

  private void writeRow(int id) {
    ByteOutput row = out.nextRow(encoded.bucket(out.buckets()));
    encoded.writeTo(row);
    accumulators.write(id, row);
  }

  private void releaseTable() {
    memory.release(reservedBytes);
    reservedBytes = 0;
  }

  @Override
  public void finish() {
    flush();
    out.finish();
  }

  @Override
  public void close() {
    releaseTable();
    out.close();
  }
}
