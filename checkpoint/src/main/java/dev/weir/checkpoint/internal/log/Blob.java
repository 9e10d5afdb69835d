package dev.weir.checkpoint.internal.log;

import dev.weir.checkpoint.internal.store.CheckpointStore;
import dev.weir.checkpoint.internal.store.DamagedCheckpointException;
import java.io.Serializable;
import java.util.zip.CRC32C;

/** A commit's reference to a blob of state or staged output. */
public record Blob(String name, int bytes, int records, int checksum) implements Serializable {
  public byte[] read(CheckpointStore store) {
    byte[] content = store.require(name);
    if (checksum(content, content.length) != checksum) {
      throw new DamagedCheckpointException(store.location(), name + " has changed", null);
    }
    return content;
  }

  static int checksum(byte[] content, int length) {
    CRC32C crc = new CRC32C();
    crc.update(content, 0, length);
    return (int) crc.getValue();
  }
}
