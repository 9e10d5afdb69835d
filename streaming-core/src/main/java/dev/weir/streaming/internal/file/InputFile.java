package dev.weir.streaming.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.files.LineReader;
import dev.weir.batch.internal.files.Lines;
import dev.weir.batch.internal.files.Utf8Stream;
import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.io.Storage;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A file that a job reads, with the size that it had at the start. */
record InputFile(Storage storage, String path, long size, long modifiedMillis, String encoding)
    implements Serializable {
  static final int FINGERPRINT_BYTES = 1024;
  private static final String PARTITION_PREFIX = "file:";
  private static final int BLOCK_BYTES = 128 << 10;

  String partition() {
    return PARTITION_PREFIX + path;
  }

  /** Returns the path in a partition's name, or null if it is not a file's. */
  static @Nullable String pathOf(String partition) {
    return partition.startsWith(PARTITION_PREFIX)
        ? partition.substring(PARTITION_PREFIX.length())
        : null;
  }

  boolean isPacked() {
    return path.toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  /** Returns whether several tasks can each read a range of bytes. */
  boolean canSplit(FilePosition from) {
    return !isPacked() && encoding.equals(UTF_8.name()) && from.lines() == 0;
  }

  boolean isFinished(FilePosition at) {
    return at.finishedSize() == size || (!isPacked() && at.offset() >= size) || size == 0;
  }

  /** Opens, as UTF-8, the lines that start at or after an offset, which is 0 in a packed file. */
  LineReader lines(long offset) throws IOException {
    // A line starts at the offset only if the byte before it ends one.
    long first = Math.max(0, offset - 1);
    long blockBytes = isPacked() ? BLOCK_BYTES : Math.min(BLOCK_BYTES, size - first + 1);
    LineReader reader =
        new LineReader(
            Utf8Stream.of(unpacked(first), Charset.forName(encoding)),
            first,
            (int) Math.max(64, blockBytes));
    if (offset > 0) {
      reader.skipLine();
    }
    return reader;
  }

  private InputStream unpacked(long offset) throws IOException {
    InputStream in = storage.read(path, offset);
    try {
      return isPacked() ? new GZIPInputStream(in, 64 << 10) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  FilePosition position(long offset, long lines, boolean finished, boolean midLine)
      throws IOException {
    long finishedSize = finished ? size : -1;
    return new FilePosition(
        offset,
        lines,
        finishedSize,
        midLine,
        fingerprint(offset, lines, finishedSize),
        modifiedMillis);
  }

  /** Covers only what was read, so that a bad line further on can be mended. */
  private long fingerprint(long offset, long lines, long finishedSize) throws IOException {
    CRC32C crc = new CRC32C();
    // How many stored bytes lie behind a count of lines is known only at the end of the file.
    long storedBytes = Math.max(offset, finishedSize);
    int sampleBytes = (int) Math.min(FINGERPRINT_BYTES, storedBytes);
    if (storedBytes > 0) {
      crc.update(stored(0, sampleBytes));
    }
    if (storedBytes > sampleBytes) {
      crc.update(stored(storedBytes - sampleBytes, sampleBytes));
    }
    if (lines > 0 && finishedSize < 0) {
      crc.update(firstLines(offset, lines));
    }
    return crc.getValue();
  }

  private byte[] stored(long offset, int length) throws IOException {
    try (InputStream in = storage.read(path, offset)) {
      return in.readNBytes(length);
    }
  }

  /** Returns a sample of at most this many lines. It is not decoded: the encoding may change. */
  private byte[] firstLines(long offset, long lines) throws IOException {
    try (InputStream in = unpacked(offset)) {
      byte[] head = in.readNBytes(FINGERPRINT_BYTES);
      int length = 0;
      for (long left = lines; left > 0 && length < head.length; length++) {
        left -= Lines.isLineEnd(head[length]) ? 1 : 0;
      }
      return Arrays.copyOf(head, length);
    }
  }

  /** Returns whether this file starts with what was read up to a position. */
  boolean holds(FilePosition read) throws IOException {
    return size >= Math.max(read.offset(), read.finishedSize())
        && fingerprint(read.offset(), read.lines(), read.finishedSize()) == read.fingerprint();
  }

  /** Refuses a file that is not the one that was read up to {@code saved}, or more of the same. */
  void checkUnchanged(FilePosition saved) {
    if (saved.equals(FilePosition.START)) {
      return;
    }
    try {
      if (!holds(saved)) {
        throw changed("is not the file that this checkpoint has read under that name");
      }
      if (saved.midLine()
          && !isFinished(saved)
          && !(canSplit(saved) && Lines.isLineEnd(byteAt(saved.offset())))) {
        throw changed("has grown in the middle of a line that was read as its last");
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  int byteAt(long offset) throws IOException {
    try (InputStream in = storage.read(path, offset)) {
      return in.read();
    }
  }

  WeirException changed(String how) {
    return new WeirException(
        path
            + " "
            + how
            + ". Put the old file back, or start over with another --checkpoint folder.");
  }

  WeirException unreadable(IOException cause) {
    boolean broken = isPacked() && (cause instanceof ZipException || cause instanceof EOFException);
    return new WeirException(
        broken
            ? "%s is not a whole gzip file: %s. Replace it and run again."
                .formatted(path, Causes.describe(cause))
            : "Cannot read %s: %s. Mend that and run again."
                .formatted(path, Causes.describe(cause)),
        cause);
  }

  /** Names a line. This reads the file up to {@code offset}, so it is for messages only. */
  String place(long offset, long linesAfter) {
    long line = linesAfter + 1;
    try (InputStream in = storage.read(path, 0)) {
      byte[] block = new byte[BLOCK_BYTES];
      int previous = 0;
      for (long left = offset; left > 0; ) {
        int count = in.readNBytes(block, 0, (int) Math.min(block.length, left));
        left = count == 0 ? 0 : left - count;
        for (int i = 0; i < count; previous = block[i++]) {
          line += block[i] == '\r' || (block[i] == '\n' && previous != '\r') ? 1 : 0;
        }
      }
    } catch (IOException e) {
      return path + ", after byte " + offset + ",";
    }
    return path + ", line " + line + ",";
  }
}
