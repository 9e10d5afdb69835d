package dev.weir.batch.internal.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of bytes into blocks of whole {@link Lines}, as soon as they arrive. */
public final class LineReader implements Closeable {
  /** The longest line, not counting its end. */
  public static final int LINE_BYTES_MAX = 16 << 20;

  /** A line is too long. The reader can go on, with the line after it. */
  public static final class LineTooLongException extends IOException {
    private final long offset;

    LineTooLongException(long offset) {
      super("a line is longer than 16 MiB");
      this.offset = offset;
    }

    /** Returns where in the stream the line starts. */
    public long offset() {
      return offset;
    }
  }

  private final InputStream in;
  private final int blockBytes;
  private byte[] buffer;
  private long bufferOffset;
  private int start;
  private int end;
  private long blockOffset;
  private boolean afterCarriageReturn;
  private boolean skippingLine;

  /** Reads {@code in}, whose first byte is counted as {@code offset}. */
  public LineReader(InputStream in, long offset, int blockBytes) {
    this.in = in;
    this.bufferOffset = offset;
    this.blockBytes = blockBytes;
    this.buffer = new byte[blockBytes];
  }

  /** Passes over all up to and including the next line end, however far away that is. */
  public void skipLine() {
    skippingLine = true;
  }

  /** Returns the offset in the stream of index 0 in the array of the latest block. */
  public long blockOffset() {
    return blockOffset;
  }

  /** Returns the offset of the first byte that was neither returned nor passed over. */
  public long offset() {
    return bufferOffset + start;
  }

  /** Returns how much of a line has been read without its end. */
  public int unfinishedBytes() {
    return end - start;
  }

  /** Returns the next block, or null at the end of the stream. */
  public @Nullable Lines next() throws IOException {
    while (true) {
      if (end == buffer.length) {
        moveToNewBuffer();
      }
      int read = in.read(buffer, end, Math.min(blockBytes, buffer.length - end));
      if (read < 0) {
        return start < end ? take(end) : null;
      }
      int fresh = end;
      end += read;
      dropSkippedBytes();
      for (int at = end; at > Math.max(start, fresh); at--) {
        if (Lines.isLineEnd(buffer[at - 1])) {
          afterCarriageReturn = at == end && buffer[at - 1] == '\r';
          return take(at);
        }
      }
    }
  }

  private void dropSkippedBytes() {
    if (skippingLine) {
      start = Lines.findLineEnd(buffer, start, end);
      if (start < end) {
        skippingLine = false;
        afterCarriageReturn = buffer[start++] == '\r';
      }
    }
    if (afterCarriageReturn && start < end) {
      afterCarriageReturn = false;
      start += buffer[start] == '\n' ? 1 : 0;
    }
  }

  private Lines take(int to) {
    Lines block = new Lines(buffer, start, to);
    blockOffset = bufferOffset;
    start = to;
    return block;
  }

  /** A buffer is never written twice, since its lines may still be viewed. */
  private void moveToNewBuffer() throws LineTooLongException {
    int unfinished = end - start;
    if (unfinished > LINE_BYTES_MAX) {
      LineTooLongException tooLong = new LineTooLongException(offset());
      start = end;
      skippingLine = true;
      throw tooLong;
    }
    int size = Math.min(LINE_BYTES_MAX + 1, Math.max(blockBytes, 2 * unfinished));
    buffer = Arrays.copyOfRange(buffer, start, start + size);
    bufferOffset += start;
    start = 0;
    end = unfinished;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
