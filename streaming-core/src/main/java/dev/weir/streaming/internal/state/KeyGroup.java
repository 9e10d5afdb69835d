package dev.weir.streaming.internal.state;

import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import java.util.function.Consumer;

/**
 * One operator's state for the keys of one group. It is saved as rows whose form is its own:
 * loading an image and then all later changes, in order, must give the same state.
 */
public interface KeyGroup<R> {
  /** Takes one page of this batch's shuffled input. */
  void update(ByteInput page);

  /**
   * Passes on this batch's output, after the last page. Called in every batch, also without input.
   */
  void emitChanges(long batchTimeMillis, Consumer<? super R> out);

  /** Ends the batch, writing the rows that it changed, or all rows for an image. */
  void save(boolean image, RowWriter rows);

  /** Applies rows that {@link #save} wrote. */
  void load(ByteInput rows);

  /** Passes on the current result of every key. */
  void emitAll(Consumer<? super R> out);

  long memoryBytes();

  /** Takes the rows of a group. */
  interface RowWriter {
    /** Returns where to write one whole row. */
    ByteOutput nextRow();
  }
}
