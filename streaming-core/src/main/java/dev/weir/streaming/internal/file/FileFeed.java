package dev.weir.streaming.internal.file;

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

  private static final int PACKING_RATIO = 4;

  private final Map<InputFile, FilePosition> starts;
  private final List<InputFile> files;
  private final InputFormat<T> format;
  private final int tasks;

  FileFeed(Map<InputFile, FilePosition> starts, InputFormat<T> format, int tasks) {
    this.starts = starts;
    this.files = List.copyOf(starts.keySet());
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
  public List<Split<T>> plan(Positions positions, long expectedBytes) {
    long shareBytes =
        Math.max(1, Math.min(expectedBytes, bytesLeft(positions) + BYTES_PER_OPEN) / tasks);
    Shares shares = new Shares(shareBytes);
    for (InputFile file : files) {
      FilePosition from = FilePosition.parse(positions.of(file.partition()));
      if (!file.isFinished(from) && !shares.add(file, from)) {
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
        long bytes = file.size() * (file.isPacked() ? PACKING_RATIO : 1);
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
          files.stream()
              .filter(candidate -> candidate.partition().equals(range.partition()))
              .findAny()
              .orElseThrow(() -> new WeirException("The input " + range.partition() + " is gone."));
      FilePosition from = FilePosition.parse(range.from());
      FilePosition to = FilePosition.parse(range.to());
      file.checkUnchanged(to);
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
    long left = 0;
    for (InputFile file : files) {
      FilePosition at = FilePosition.parse(positions.of(file.partition()));
      left +=
          file.isFinished(at)
              ? 0
              : (file.size() - at.offset()) * (file.isPacked() ? PACKING_RATIO : 1);
    }
    return left;
  }

  @Override
  public void close() {}
}
