package dev.weir.streaming.internal.read;

import dev.weir.batch.internal.files.LineReader;
import dev.weir.batch.internal.step.Specializer;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.RecordInput;
import java.util.function.Consumer;

/** The head of a task's fused chain. A template for {@link Specializer}. */
final class ParsingInput<T> implements RecordInput {
  private final InputFormat<T> format;
  private final Consumer<T> out;
  private final SplitCursor<T> split;

  ParsingInput(InputFormat<T> format, Consumer<T> out, SplitCursor<T> split) {
    this.format = format;
    this.out = out;
    this.split = split;
  }

  @Override
  public void accept(byte[] bytes, int offset, int length) {
    if (length > LineReader.LINE_BYTES_MAX) {
      split.rejectTooLong();
      return;
    }
    T record;
    try {
      record = format.read(bytes, offset, length);
    } catch (Exception e) {
      split.reject(e);
      return;
    }
    out.accept(record);
  }
}
