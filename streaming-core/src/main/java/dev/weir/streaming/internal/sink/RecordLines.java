package dev.weir.streaming.internal.sink;

import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import java.util.List;

/** Staged records as text. */
final class RecordLines {
  private RecordLines() {}

  static ByteOutput join(List<ByteInput> records) {
    ByteOutput lines = new ByteOutput();
    for (ByteInput record : records) {
      lines.write(record.array(), record.position(), record.remaining()).writeByte('\n');
    }
    return lines;
  }
}
