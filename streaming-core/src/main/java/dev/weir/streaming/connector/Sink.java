package dev.weir.streaming.connector;

import dev.weir.batch.WeirException;
import java.io.IOException;
import java.io.Serializable;

/**
 * A description of where output goes; it opens nothing until a job starts.
 *
 * <p>Tasks encode records with {@link #format}, and the job commits those bytes to its checkpoint.
 * Only then does a {@link SinkWriter} get them, to make them visible together with a {@link
 * Marker}. After a crash the marker tells the job what is still missing.
 */
public interface Sink<T> extends Serializable {
  /** Returns the name by which a checkpoint knows this sink. It holds no secrets. */
  String name();

  /** Returns how to stage a record. Later versions of the writer must still read these bytes. */
  OutputFormat<T> format();

  /**
   * Returns false for a sink that only shows output: it keeps no marker, and may see a batch twice.
   */
  default boolean isExactlyOnce() {
    return true;
  }

  /**
   * Connects, and fences every earlier writer with this id: whatever that one has under way either
   * has happened by the time this returns, or never will.
   *
   * @throws IOException if the sink is out of reach for now
   * @throws WeirException if waiting will not help
   */
  SinkWriter open(WriterId id) throws IOException;
}
