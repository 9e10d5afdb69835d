package dev.weir.batch.io;

import java.io.Serializable;

/**
 * A file or folder in a {@link Storage}.
 *
 * @param path its whole path
 * @param size its length in bytes
 * @param modifiedMillis when it last changed
 * @param identity a number that it keeps when it is renamed, and that may be used again once it is
 *     deleted; 0 if there is none
 * @param isFolder whether it holds files rather than bytes
 */
public record StoredFile(
    String path, long size, long modifiedMillis, long identity, boolean isFolder)
    implements Serializable {
  /** Returns the last part of the path. */
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
