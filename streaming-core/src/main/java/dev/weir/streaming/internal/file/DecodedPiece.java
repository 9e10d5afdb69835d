package dev.weir.streaming.internal.file;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.internal.files.LineReader;
import dev.weir.batch.internal.files.Lines;
import dev.weir.batch.internal.support.Quietly;
import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.RecordInput;
import dev.weir.streaming.connector.SplitContext;
import dev.weir.streaming.connector.SplitReader;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The next lines of a file that must be unpacked or decoded from its start.
 *
 * @param endLine the line to stop before, or {@link #TO_LIMIT}
 */
record DecodedPiece(InputFile file, FilePosition from, long endLine) implements Piece {
  /** Stops at the batch's limits, and leaves the file open for the next batch. */
  static final long TO_LIMIT = -1;

  @Override
  public long start() {
    return from.offset();
  }

  @Override
  public SplitReader open(SplitContext<?> context, RecordInput out) throws IOException {
    OpenFile open =
        endLine == TO_LIMIT ? context.resident(0, OpenFile.class, OpenFile::new) : new OpenFile();
    open.moveTo(file, from);
    return new Reading(open, context, out);
  }

  /** A file and how far it has been read. */
  private static final class OpenFile implements AutoCloseable {
    @Nullable InputFile file;
    @Nullable LineReader reader;
    Lines block = new Lines(new byte[0], 0, 0);
    long line;
    boolean midLine;

    void moveTo(InputFile wanted, FilePosition at) throws IOException {
      if (!wanted.equals(file) || line > at.lines()) {
        close();
        reader = wanted.lines(at.offset());
        file = wanted;
        block = new Lines(new byte[0], 0, 0);
        line = 0;
        midLine = false;
      }
    }

    /** Returns false at the end of the file. */
    boolean fill() throws IOException {
      if (block.remainingBytes() == 0) {
        Lines next = requireNonNull(reader).next();
        if (next == null) {
          return false;
        }
        block = next;
        midLine = !Lines.isLineEnd(next.array()[next.position() + next.remainingBytes() - 1]);
      }
      return true;
    }

    @Override
    public void close() {
      Quietly.close(reader);
      file = null;
    }
  }

  private final class Reading implements SplitReader {
    private final OpenFile open;
    private final SplitContext<?> context;
    private final RecordInput out;
    private long bytes;
    private boolean finished;

    Reading(OpenFile open, SplitContext<?> context, RecordInput out) {
      this.open = open;
      this.context = context;
      this.out = out;
    }

    @Override
    public boolean read() throws IOException {
      try {
        finished = !open.fill();
      } catch (LineReader.LineTooLongException e) {
        if (open.line >= from.lines()) {
          context.rejectTooLong();
        }
        open.line++;
        return open.line != endLine;
      }
      if (finished && open.line < from.lines()) {
        throw file.changed("has fewer lines than this checkpoint has read from it");
      }
      long bytesMax = endLine == TO_LIMIT ? context.bytesMax() : Long.MAX_VALUE;
      for (Lines lines = open.block;
          open.line != endLine && bytes < bytesMax && lines.advance();
          open.line++) {
        if (open.line >= from.lines()) {
          out.accept(lines.array(), lines.lineStart(), lines.lineLength());
          bytes += lines.lineLength() + 1;
        }
      }
      // Only the last line can lack its end, which the position must record even at a limit.
      finished |= open.midLine && open.block.remainingBytes() == 0 && open.line >= from.lines();
      boolean outOfTime = endLine == TO_LIMIT && bytes > 0 && context.isOutOfTime();
      return !finished && open.line != endLine && bytes < bytesMax && !outOfTime;
    }

    @Override
    public String place() {
      return file.place(from.offset(), open.line);
    }

    @Override
    public List<InputRange> ranges() throws IOException {
      FilePosition to = file.position(from.offset(), open.line, finished, finished && open.midLine);
      return List.of(
          new InputRange(
              file.partition(), from.format(), to.format(), open.line - from.lines(), bytes, 0));
    }

    @Override
    public void close() {
      if (endLine != TO_LIMIT || finished) {
        open.close();
      }
    }
  }
}
