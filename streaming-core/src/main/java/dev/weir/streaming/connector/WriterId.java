package dev.weir.streaming.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/**
 * Whose marker a writer keeps.
 *
 * @param job the random id that the checkpoint was given when it was made
 * @param sink the sink's name
 * @param slot tells apart the writers that one sink has on a cluster
 */
public record WriterId(String job, String sink, int slot) implements Serializable {
  /** Returns a short form made of letters, digits and dashes, the same in every release. */
  public String key() {
    CRC32C crc = new CRC32C();
    crc.update(sink.getBytes(UTF_8));
    return "weir-" + job + "-" + HexFormat.of().toHexDigits((int) crc.getValue()) + "-" + slot;
  }
}
