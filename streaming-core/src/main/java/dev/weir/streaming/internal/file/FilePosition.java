package dev.weir.streaming.internal.file;

import dev.weir.batch.io.StoredFile;
import java.io.Serializable;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A place in a file: a byte offset, and then a number of lines. Plain UTF-8 needs only the offset.
 * A file that is unpacked or decoded as it is read cannot be entered in the middle, and counts
 * lines.
 *
 * @param finishedSize the file's size if it was read to its end, and else -1
 * @param midLine whether it ended without a line end
 * @param fingerprint a checksum of some of what was read, to notice another file under this name
 * @param modifiedMillis when the file had last changed, to know it under another name
 * @param identity as {@link StoredFile} has it, for the same purpose
 */
record FilePosition(
    long offset,
    long lines,
    long finishedSize,
    boolean midLine,
    long fingerprint,
    long modifiedMillis,
    long identity)
    implements Serializable {
  static final FilePosition START = new FilePosition(0, 0, -1, false, 0, 0, 0);

  static FilePosition parse(@Nullable String text) {
    if (text == null) {
      return START;
    }
    String[] fields = text.split(":", -1);
    return new FilePosition(
        Long.parseLong(fields[0]),
        Long.parseLong(fields[1]),
        Long.parseLong(fields[2]),
        fields[3].equals("1"),
        Long.parseLong(fields[4]),
        Long.parseLong(fields[5]),
        Long.parseLong(fields[6]));
  }

  /** Returns a rough count of the bytes before this place, which rises as a file is read. */
  long progress() {
    return Math.max(offset, finishedSize) + lines;
  }

  String format() {
    return LongStream.of(
            offset, lines, finishedSize, midLine ? 1 : 0, fingerprint, modifiedMillis, identity)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(":"));
  }
}
