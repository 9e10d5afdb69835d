package dev.weir.streaming.internal.file;

import dev.weir.batch.internal.files.LineReader;
import dev.weir.batch.internal.files.Lines;
import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.RecordInput;
import dev.weir.streaming.connector.SplitContext;
import dev.weir.streaming.connector.SplitReader;
import java.io.IOException;
import java.util.List;

/**
 * The lines of a plain file that start from {@code start} up to but not including {@code end}.
 *
 * @param from where the file stood before this batch
 */
record BytePiece(InputFile file, FilePosition from, long start, long end) implements Piece {
  @Override
  public SplitReader open(SplitContext<?> context, RecordInput out) throws IOException {
    return new Reading(file.lines(start), context, out);
  }

  private final class Reading implements SplitReader {
    private final LineReader reader;
    private final SplitContext<?> context;
    private final RecordInput out;
    private long reached = start;
    private long records;

    Reading(LineReader reader, SplitContext<?> context, RecordInput out) {
      this.reader = reader;
      this.context = context;
      this.out = out;
    }

    @Override
    public boolean read() throws IOException {
      Lines lines;
      try {
        lines = reader.next();
      } catch (LineReader.LineTooLongException e) {
        reached = e.offset();
        if (reached < end) {
          context.rejectTooLong();
        }
        return reached < end;
      }
      if (lines == null) {
        reached = reader.offset();
        if (reached < end) {
          throw file.changed("became shorter while it was being read");
        }
        return false;
      }
      long base = reader.blockOffset();
      while ((reached = base + lines.position()) < end && lines.advance()) {
        out.accept(lines.array(), lines.lineStart(), lines.lineLength());
        records++;
      }
      return reached < end;
    }

    @Override
    public String place() {
      return file.place(reached, 0);
    }

    @Override
    public List<InputRange> ranges() throws IOException {
      boolean finished = reached >= file.size();
      boolean midLine = finished && !Lines.isLineEnd(file.byteAt(reached - 1));
      FilePosition to = file.position(reached, 0, finished, midLine);
      return List.of(
          new InputRange(file.partition(), from.format(), to.format(), records, end - start, 0));
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
