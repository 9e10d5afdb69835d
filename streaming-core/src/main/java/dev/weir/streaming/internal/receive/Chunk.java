package dev.weir.streaming.internal.receive;

import dev.weir.batch.internal.files.Lines;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;

/**
 * Whole lines that arrived together, as the input log stores them.
 *
 * @param origin where they came from
 * @param firstLine the number of the first in that stream, from 1
 * @param decoded whether they have been turned into UTF-8; if not, a later run may name an encoding
 */
record Chunk(String origin, long firstLine, boolean decoded, Lines lines) {
  static Chunk parse(byte[] stored) {
    ByteInput in = new ByteInput(stored);
    return new Chunk(
        in.readString(),
        in.readVarLong(),
        in.readByte() == 1,
        new Lines(stored, in.position(), stored.length));
  }

  byte[] toBytes() {
    return new ByteOutput()
        .writeString(origin)
        .writeVarLong(firstLine)
        .writeByte(decoded ? 1 : 0)
        .write(lines.array(), lines.position(), lines.remainingBytes())
        .toByteArray();
  }

  static String place(String origin, long line) {
    return "Line " + line + " from " + origin;
  }
}
