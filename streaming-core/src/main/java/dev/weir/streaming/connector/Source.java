package dev.weir.streaming.connector;

import dev.weir.batch.WeirException;

/**
 * A description of some input; it opens nothing until a job starts.
 *
 * <p>Input is divided into partitions, each with a name that is the same in every run, such as
 * {@code kafka:clicks/3}. A position in a partition is a short string that only the source
 * understands. The job keeps the positions in its checkpoint; a source keeps nothing.
 */
public interface Source<T> {
  /** Returns whether the input ends by itself, as a file does and a topic does not. */
  boolean ends();

  /**
   * Checks that the input is there, and that it still holds the saved positions.
   *
   * @throws WeirException if not, naming the place, the cause and the remedy
   */
  Feed<T> open(FeedContext context) throws InterruptedException;
}
