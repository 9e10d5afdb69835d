package dev.weir.streaming.internal.receive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.internal.files.Lines;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.RecordInput;
import dev.weir.streaming.connector.Split;
import dev.weir.streaming.connector.SplitContext;
import dev.weir.streaming.connector.SplitReader;
import java.nio.charset.Charset;
import java.util.List;

/** Chunks of the input log, of which the first has the number {@code from}. */
record ChunkSplit<T>(
    String partition,
    long from,
    List<byte[]> chunks,
    boolean mayStopEarly,
    InputFormat<T> format,
    String encoding)
    implements Split<T> {

  @Override
  public SplitReader open(SplitContext<T> context) {
    RecordInput decoded = context.input(format, UTF_8);
    RecordInput raw = context.input(format, Charset.forName(encoding));
    return new SplitReader() {
      private int done;
      private long records;
      private long bytes;
      private String origin = "";
      private long line;

      @Override
      public boolean read() {
        byte[] stored = chunks.get(done++);
        Chunk chunk = Chunk.parse(stored);
        RecordInput out = chunk.decoded() ? decoded : raw;
        origin = chunk.origin();
        line = chunk.firstLine();
        for (Lines lines = chunk.lines(); lines.advance(); line++) {
          out.accept(lines.array(), lines.lineStart(), lines.lineLength());
        }
        records += line - chunk.firstLine();
        bytes += stored.length;
        boolean full = mayStopEarly && (bytes >= context.bytesMax() || context.isOutOfTime());
        return done < chunks.size() && !full;
      }

      @Override
      public String place() {
        return Chunk.place(origin, line);
      }

      @Override
      public List<InputRange> ranges() {
        return List.of(
            new InputRange(
                partition, Long.toString(from), Long.toString(from + done), records, bytes, 0));
      }
    };
  }
}
