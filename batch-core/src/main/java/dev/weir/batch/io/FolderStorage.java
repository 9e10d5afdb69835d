package dev.weir.batch.io;

import java.io.Closeable;
import java.io.IOException;

/** A {@link Storage} that can also append and rename, which an object store cannot. */
public interface FolderStorage extends Storage {
  /** Makes a new, empty file to append to; its name is durable on return. */
  GrowingFile createGrowing(String path) throws IOException;

  /**
   * Renames a file atomically and durably. It never replaces another file.
   *
   * @return false if there is no file {@code from}
   */
  boolean rename(String from, String to) throws IOException;

  /** A file that one thread appends to. */
  interface GrowingFile extends Closeable {
    /** Appends part of an array. */
    void append(byte[] bytes, int offset, int length) throws IOException;

    /** Makes all that was appended durable. */
    void sync() throws IOException;
  }
}
