package dev.weir.batch.internal.aggregate;

import dev.weir.batch.internal.codec.Values;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;

/**
 * A column of partial results, one for each key id.
 *
 * <p>Merging is associative: adding records to several accumulators, and merging those in order,
 * gives what adding them all to one gives.
 */
public interface Accumulators<T, R> {
  /** Makes accumulator {@code id} empty. Ids are first used in order, from 0. */
  void reset(int id);

  /** Forgets all ids, and gives their memory back. */
  void clear();

  void add(int id, T record);

  /** Writes an accumulator as one value that {@link Values} can read. */
  void write(int id, ByteOutput out);

  /** Folds in an accumulator that {@link #write} wrote. */
  void merge(int id, ByteInput in);

  R result(int id);

  long memoryBytes();
}
