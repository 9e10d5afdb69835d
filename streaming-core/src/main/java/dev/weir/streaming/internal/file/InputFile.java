package dev.weir.streaming.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.files.LineReader;
import dev.weir.batch.internal.files.Lines;
import dev.weir.batch.internal.files.Utf8Stream;
import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.Storage;
import dev.weir.batch.io.StoredFile;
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

/**
 * A file that a job reads, as it was at the start.
 *
 * @param unpackedSize about how many bytes reading it gives
 */
record InputFile(
    Storage storage,
    String path,
    long size,
    long unpackedSize,
    long modifiedMillis,
    long identity,
    String encoding)
    implements Serializable {
  private static final String PARTITION_PREFIX = "file:";
  private static final int SAMPLES = 16;
  private static final int SAMPLE_BYTES = 1024;
  private static final int BLOCK_BYTES = 128 << 10;
  private static final int USUAL_PACKING_RATIO = 4;

  static InputFile of(Storage storage, StoredFile found, Charset encoding) {
    long unpackedSize = found.size();
    if (isPacked(found.path()) && found.size() > Integer.BYTES) {
      // A gzip file ends with the size of its last member, modulo 4 GiB.
      try (InputStream in = storage.read(found.path(), found.size() - Integer.BYTES)) {
        long stated =
            new ByteInput(Arrays.copyOf(in.readNBytes(Integer.BYTES), Long.BYTES)).readLong();
        unpackedSize = Math.max(stated, USUAL_PACKING_RATIO * found.size());
      } catch (IOException e) {
        throw unreadable(found.path(), e);
      }
    }
    return new InputFile(
        storage,
        found.path(),
        found.size(),
        unpackedSize,
        found.modifiedMillis(),
        found.identity(),
        encoding.name());
  }

  String partition() {
    return partitionOf(path);
  }

  static String partitionOf(String path) {
    return PARTITION_PREFIX + path;
  }

  /** Returns the path in a partition's name, or null if it is not a file's. */
  static @Nullable String pathOf(String partition) {
    return partition.startsWith(PARTITION_PREFIX)
        ? partition.substring(PARTITION_PREFIX.length())
        : null;
  }

  private static boolean isPacked(String path) {
    return path.toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  /** Returns whether several tasks can each read a range of bytes. */
  boolean canSplit(FilePosition from) {
    return !isPacked(path) && encoding.equals(UTF_8.name()) && from.lines() == 0;
  }

  boolean isFinished(FilePosition at) {
    return at.finishedSize() == size || (!isPacked(path) && at.offset() >= size) || size == 0;
  }

  /** Opens, as UTF-8, the lines that start at or after an offset, which is 0 in a packed file. */
  LineReader lines(long offset) throws IOException {
    // A line starts at the offset only if the byte before it ends one.
    long first = Math.max(0, offset - 1);
    int blockBytes = (int) Math.max(64, Math.min(BLOCK_BYTES, unpackedSize - first + 1));
    LineReader reader =
        new LineReader(
            Utf8Stream.of(unpacked(first), Charset.forName(encoding)), first, blockBytes);
    if (offset > 0) {
      reader.skipLine();
    }
    return reader;
  }

  private InputStream unpacked(long offset) throws IOException {
    InputStream in = storage.read(path, offset);
    try {
      return isPacked(path) ? new GZIPInputStream(in, 64 << 10) : in;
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
        modifiedMillis,
        identity);
  }

  /** Covers only what was read, so that a bad line further on can be mended. */
  private long fingerprint(long offset, long lines, long finishedSize) throws IOException {
    CRC32C crc = new CRC32C();
    // How many stored bytes lie behind a count of lines is known only at the end of the file.
    try (InputStream in = storage.read(path, 0)) {
      sample(in, Math.max(offset, finishedSize), crc);
    }
    if (lines > 0 && finishedSize < 0) {
      crc.update(firstLines(offset, lines));
    }
    return crc.getValue();
  }

  /** Takes all of a short stretch, and evenly spread parts of a long one, from end to end. */
  private static void sample(InputStream in, long length, CRC32C crc) throws IOException {
    long unsampled = Math.max(0, length - SAMPLES * SAMPLE_BYTES);
    for (long left = length, taken = 0; left > 0; left -= SAMPLE_BYTES, taken++) {
      long gap = taken == 0 ? 0 : unsampled / (SAMPLES - taken);
      in.skipNBytes(gap);
      unsampled -= gap;
      left -= gap;
      crc.update(in.readNBytes((int) Math.min(SAMPLE_BYTES, left)));
    }
  }

  /** Returns a sample of at most this many lines. It is not decoded: the encoding may change. */
  private byte[] firstLines(long offset, long lines) throws IOException {
    try (InputStream in = unpacked(offset)) {
      byte[] head = in.readNBytes(SAMPLE_BYTES);
      int length = 0;
      for (long left = lines; left > 0 && length < head.length; length++) {
        left -= Lines.isLineEnd(head[length]) ? 1 : 0;
      }
      return Arrays.copyOf(head, length);
    }
  }

  /** Returns whether this file starts with what was read up to a position. */
  boolean holds(FilePosition read) {
    try {
      return size >= Math.max(read.offset(), read.finishedSize())
          && fingerprint(read.offset(), read.lines(), read.finishedSize()) == read.fingerprint();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Returns where to go on if this is the file that was read up to a position, and else null. */
  @Nullable FilePosition continuing(FilePosition read) {
    if (holds(read)) {
      return read;
    }
    if (!isPacked(path) || read.finishedSize() < 0) {
      return null;
    }
    try (InputStream in = unpacked(0)) {
      CRC32C crc = new CRC32C();
      sample(in, Math.max(read.offset(), read.finishedSize()), crc);
      boolean packedSince = crc.getValue() == read.fingerprint() && in.read() < 0;
      return packedSince ? position(0, 0, true, read.midLine()) : null;
    } catch (IOException e) {
      return null; // it is shorter; or broken, which reading it will report
    }
  }

  /** Returns whether a line that was read as the file's last has gone on since. */
  boolean grewInMidLine(FilePosition read) {
    try {
      return read.midLine()
          && !isFinished(read)
          && !(canSplit(read) && Lines.isLineEnd(byteAt(read.offset())));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  int byteAt(long offset) throws IOException {
    try (InputStream in = storage.read(path, offset)) {
      return in.read();
    }
  }

  WeirException replaced() {
    return changed("is not the file that this checkpoint has read under that name");
  }

  WeirException changed(String how) {
    return new WeirException(
        path
            + " "
            + how
            + ". Put the old file back, or start over with another --checkpoint folder.");
  }

  WeirException unreadable(IOException cause) {
    return unreadable(path, cause);
  }

  private static WeirException unreadable(String path, IOException cause) {
    boolean broken =
        isPacked(path) && (cause instanceof ZipException || cause instanceof EOFException);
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
