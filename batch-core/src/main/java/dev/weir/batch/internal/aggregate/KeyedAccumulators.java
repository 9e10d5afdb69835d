package dev.weir.batch.internal.aggregate;

import dev.weir.batch.Pair;
import dev.weir.batch.internal.codec.EncodedKey;
import dev.weir.batch.internal.codec.KeyTable;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;

/** An accumulator for each key, read and written as rows: an encoded key, then an accumulator. */
public final class KeyedAccumulators<T, R> {
  private final KeyTable keys = new KeyTable();
  private final EncodedKey key = new EncodedKey();
  private final Accumulators<T, R> accumulators;

  public KeyedAccumulators(Fold<T, R> fold) {
    this.accumulators = fold.newAccumulators();
  }

  public int size() {
    return keys.size();
  }

  public long memoryBytes() {
    return keys.memoryBytes() + accumulators.memoryBytes();
  }

  /** Folds the next row into its key's accumulator, and returns the key's id. */
  public int mergeRow(ByteInput rows) {
    return readRow(rows, false);
  }

  /** Puts the next row in place of its key's accumulator. */
  public void replaceRow(ByteInput rows) {
    readRow(rows, true);
  }

  private int readRow(ByteInput rows, boolean replace) {
    key.readFrom(rows);
    int known = keys.size();
    int id = keys.idOf(key);
    if (id == known || replace) {
      accumulators.reset(id);
    }
    accumulators.merge(id, rows);
    return id;
  }

  public void writeRow(int id, ByteOutput out) {
    keys.read(id, key);
    key.writeTo(out);
    accumulators.write(id, out);
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // a key decodes to what the key function returned
  public <K> Pair<K, R> result(int id) {
    keys.read(id, key);
    return new Pair<>((K) key.decode(), accumulators.result(id));
  }
}
