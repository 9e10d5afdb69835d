package dev.weir.batch.internal.plan;

import java.io.IOException;

/** An open partition. */
public interface Cursor extends AutoCloseable {
  /**
   * Pushes the next block of records through the whole narrow chain.
   *
   * @return false once there will be no more
   */
  boolean advance() throws IOException;

  @Override
  default void close() throws IOException {}
}
