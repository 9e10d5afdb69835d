package dev.weir.batch.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * A place that holds files: only what a local disk, HDFS and an object store can all do. Paths are
 * separated by {@code /}. Implementations are safe for several threads.
 */
public interface Storage extends Serializable {
  /** Returns the one absolute spelling of a path, which need not exist. */
  String absolute(String path);

  /** Describes a file or folder, if there is one. */
  Optional<StoredFile> find(String path) throws IOException;

  /** Returns what a folder holds, ordered by name; nothing if there is no such folder. */
  List<StoredFile> list(String folder) throws IOException;

  /** Opens a file for reading from a byte offset. */
  InputStream read(String path, long offset) throws IOException;

  /**
   * Makes a file that is durable on return and is never seen in part, unless one is there already.
   *
   * @return whether this call made it
   */
  boolean create(String path, byte[] content) throws IOException;

  /** Deletes a file, if it is there. */
  void delete(String path) throws IOException;

  /** Returns the hosts that can read a file at this offset without the network. */
  default List<String> hosts(String path, long offset) throws IOException {
    return List.of();
  }
}
