package dev.weir.streaming.connector;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * An open {@link Source}, which cuts its input into the splits of each batch. One thread calls it,
 * except for {@link #committed}. A batch can be dropped, so positions may go back.
 */
public interface Feed<T> extends AutoCloseable {
  /**
   * Returns where to start in partitions with no saved position, which the job commits before
   * anything that it reads. It asks again if it has had to reload its checkpoint.
   */
  default Map<String, String> startPositions() {
    return Map.of();
  }

  /** Returns positions that replace saved ones, as when a file has been renamed. */
  default Map<String, String> corrections() {
    return Map.of();
  }

  /**
   * Returns the splits that read on from {@code positions}, one for each task. Splits of the same
   * partition adjoin, in order.
   *
   * @param expectedBytes about how much the job gets through in one batch, for splits that cannot
   *     stop early
   */
  List<Split<T>> plan(Positions positions, long expectedBytes);

  /** Returns splits that read exactly the ranges of an earlier batch again. */
  List<Split<T>> reread(List<InputRange> ranges);

  /**
   * Checks what a batch read before it is committed, and says how much is left.
   *
   * @param read what the splits reported
   * @param positions the positions after that
   * @throws IOException if that cannot be told now; the job waits and asks again
   */
  Backlog afterRead(List<InputRange> read, Positions positions)
      throws IOException, InterruptedException;

  /**
   * Says that input before {@code positions} will not be planned again; partitions that did not
   * move may be left out. It is called on any thread, first when the job has passed all its checks.
   */
  default void committed(Positions positions) {}

  /**
   * Says that the job is stopping.
   *
   * @return whether the job must go on reading until this feed ends, since input would be lost
   */
  default boolean drain() {
    return false;
  }

  @Override
  void close();
}
