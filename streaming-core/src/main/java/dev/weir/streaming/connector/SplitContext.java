package dev.weir.streaming.connector;

import java.nio.charset.Charset;
import java.util.function.Supplier;

/** What a task gives to the {@link Split} that it reads. */
public interface SplitContext<T> {
  /** Returns where to pass records whose text is in {@code encoding}. */
  RecordInput input(InputFormat<T> format, Charset encoding);

  /** Applies the bad-record policy to a record that is too long to be passed on. */
  void rejectTooLong();

  /** Returns after how many bytes a reader that is free to stop must do so. */
  long bytesMax();

  /** Returns whether a reader that is free to stop has run for long enough. */
  boolean isOutOfTime();

  /**
   * Returns an object that stays on this worker between batches, such as a connection. It is closed
   * if the reading fails, and at the end of the job. A split may use one.
   *
   * @param slot tells apart the objects of this source
   * @param maker makes the object if this worker has none
   */
  <R extends AutoCloseable> R resident(int slot, Class<R> type, Supplier<R> maker);
}
