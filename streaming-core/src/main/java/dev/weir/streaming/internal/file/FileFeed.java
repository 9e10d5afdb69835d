package dev.weir.streaming.internal.file;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.WeirException;
import dev.weir.streaming.connector.Backlog;
import dev.weir.streaming.connector.Feed;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.Positions;
import dev.weir.streaming.connector.Split;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts files into batches. A batch is the next stretch of the files, shared out among its tasks in
 * order, so the records of a key arrive in the order of the files however many threads read them.
 */
final class FileFeed<T> implements Feed<T> {
  /** Opening a file costs about as much as reading this many bytes. */
  private static final long BYTES_PER_OPEN = 8 << 10;

  private final Map<InputFile, FilePosition> starts;
  private final Map<String, String> corrections;

  /** The files with something to read. They finish in this order. */
  private final List<InputFile> files;

  /** For each index, about how much the files from there on had left at the start. */
  private final long[] bytesFrom;

  private final InputFormat<T> format;
  private final int tasks;

  FileFeed(FileStarts found, InputFormat<T> format, int tasks) {
    this.starts = found.starts();
    this.corrections = found.corrections();
    this.files =
        starts.entrySet().stream()
            .filter(start -> !start.getKey().isFinished(start.getValue()))
            .map(Map.Entry::getKey)
            .toList();
    this.bytesFrom = new long[files.size() + 1];
    for (int i = files.size() - 1; i >= 0; i--) {
      bytesFrom[i] =
          bytesFrom[i + 1] + bytesAfter(files.get(i), requireNonNull(starts.get(files.get(i))));
    }
    this.format = format;
    this.tasks = tasks;
  }

  /** Names every file at the start, so that two sources which share one are refused in time. */
  @Override
  public Map<String, String> startPositions() {
    Map<String, String> positions = new LinkedHashMap<>();
    starts.forEach((file, start) -> positions.put(file.partition(), start.format()));
    return positions;
  }

  @Override
  public Map<String, String> corrections() {
    return corrections;
  }

  @Override
  public List<Split<T>> plan(Positions positions, long expectedBytes) {
    int first = firstUnfinished(positions);
    long allBytes = bytesLeft(positions) + BYTES_PER_OPEN * (files.size() - first);
    Shares shares = new Shares(Math.max(1, Math.min(expectedBytes, allBytes) / tasks));
    for (InputFile file : files.subList(first, files.size())) {
      if (!shares.add(file, positionOf(file, positions))) {
        break;
      }
    }
    return shares.pieces.stream().<Split<T>>map(pieces -> new FileSplit<>(pieces, format)).toList();
  }

  /** Fills one task's share after another. */
  private final class Shares {
    final List<List<Piece>> pieces = new ArrayList<>();
    final long shareBytes;
    long room;

    Shares(long shareBytes) {
      this.shareBytes = shareBytes;
    }

    /** Returns whether all of the file is in the batch, so that the next may follow. */
    boolean add(InputFile file, FilePosition from) {
      if (!file.canSplit(from)) {
        long bytes = file.unpackedSize();
        boolean whole = from.lines() == 0 && bytes <= shareBytes;
        return hasRoom()
            && put(
                new DecodedPiece(file, from, whole ? Long.MAX_VALUE : DecodedPiece.TO_LIMIT), bytes)
            && whole;
      }
      for (long start = from.offset(); start < file.size(); ) {
        if (!hasRoom()) {
          return false;
        }
        long end = Math.min(file.size(), start + room);
        put(new BytePiece(file, from, start, end), end - start);
        start = end;
      }
      return true;
    }

    boolean hasRoom() {
      if (room <= 0 && pieces.size() < tasks) {
        pieces.add(new ArrayList<>());
        room = shareBytes;
      }
      return room > 0;
    }

    boolean put(Piece piece, long bytes) {
      room -= Math.max(bytes, BYTES_PER_OPEN);
      return pieces.get(pieces.size() - 1).add(piece);
    }
  }

  @Override
  public List<Split<T>> reread(List<InputRange> ranges) {
    List<Split<T>> splits = new ArrayList<>();
    for (InputRange range : ranges) {
      InputFile file =
          starts.keySet().stream()
              .filter(candidate -> candidate.partition().equals(range.partition()))
              .findAny()
              .orElseThrow(() -> new WeirException("The input " + range.partition() + " is gone."));
      FilePosition from = FilePosition.parse(range.from());
      FilePosition to = FilePosition.parse(range.to());
      if (!file.holds(to)) {
        throw file.replaced();
      }
      // The positions say how the range was read; the job may have named an encoding since.
      Piece piece =
          to.offset() > from.offset()
              ? new BytePiece(file, from, from.offset(), to.offset())
              : new DecodedPiece(file, from, to.lines());
      splits.add(new FileSplit<>(List.of(piece), format));
    }
    return splits;
  }

  @Override
  public Backlog afterRead(List<InputRange> read, Positions positions) {
    long left = bytesLeft(positions);
    return new Backlog(0, left, left == 0);
  }

  private long bytesLeft(Positions positions) {
    int first = firstUnfinished(positions);
    return first == files.size()
        ? 0
        : bytesAfter(files.get(first), positionOf(files.get(first), positions))
            + bytesFrom[first + 1];
  }

  private static long bytesAfter(InputFile file, FilePosition at) {
    return file.unpackedSize() - at.offset();
  }

  /** A binary search, so that a batch does not cost a look at every file. */
  private int firstUnfinished(Positions positions) {
    int low = 0;
    for (int high = files.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (files.get(middle).isFinished(positionOf(files.get(middle), positions))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static FilePosition positionOf(InputFile file, Positions positions) {
    return FilePosition.parse(positions.of(file.partition()));
  }

  @Override
  public void close() {}
}
