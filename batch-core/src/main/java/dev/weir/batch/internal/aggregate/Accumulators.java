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

  /**
   * Returns how many records may be staged at once: 1, unless staging keeps nothing of a record.
   */
  int stagedMax();

  /** Takes what is needed from a record whose id is not known yet. Places are used from 0. */
  void stage(int place, T record);

  /**
   * Adds the first {@code count} staged records, each to the accumulator that {@code ids} gives.
   */
  void addStaged(int[] ids, int count);

  /** Writes an accumulator as one value that {@link Values} can read. */
  void write(int id, ByteOutput out);

  /** Folds in an accumulator that {@link #write} wrote. */
  void merge(int id, ByteInput in);

  R result(int id);

  long memoryBytes();
}
