package dev.weir.streaming.connector;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** An open {@link Split}. */
public interface SplitReader extends Closeable {
  /**
   * Passes on the next block of records. It returns within a fraction of a second.
   *
   * @return false once it has caught up, reached the end of its split or met its limits
   */
  boolean read() throws IOException;

  /** Names the record that is being passed on, such as "a.txt, line 7", for a message. */
  String place();

  /** Returns what was read, once {@link #read} has returned false. */
  List<InputRange> ranges() throws IOException;

  @Override
  default void close() throws IOException {}
}
