package dev.weir.streaming.internal.file;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.io.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works out where each file starts, following files that were renamed, rotated, packed or moved
 * with their folder, so that none is read twice.
 *
 * <p>A file takes over a position whose own path no longer leads to it, if it holds what was read
 * there and something else speaks for it too: content alone may be the same by chance.
 */
final class FileStarts {
  private static final Logger LOG = LoggerFactory.getLogger(FileStarts.class);

  /** Less content than this says too little, beside a reused name or inode. */
  private static final int TELLING_BYTES = 1024;

  /** A sign that more files than this share tells nothing, and would be slow to follow up. */
  private static final int CANDIDATES_MAX = 16;

  private record Vacated(String path, FilePosition position) {}

  private final Storage storage;
  private final Map<String, List<Vacated>> bySign = new HashMap<>();
  private final Set<String> takenOver = new HashSet<>();
  private final Map<InputFile, FilePosition> starts = new LinkedHashMap<>();
  private final Map<String, String> corrections = new HashMap<>();

  /** Refuses a file that has changed, unless its old content has turned up under another name. */
  FileStarts(Storage storage, List<InputFile> files, Map<String, String> saved) {
    this.storage = storage;
    Map<String, String> unmatched = new HashMap<>(saved);
    List<InputFile> others = new ArrayList<>();
    List<InputFile> replaced = new ArrayList<>();
    for (InputFile file : files) {
      FilePosition own = FilePosition.parse(saved.get(file.partition()));
      starts.put(file, own);
      if (own.equals(FilePosition.START)) {
        others.add(file);
      } else if (file.holds(own)) {
        unmatched.remove(file.partition());
      } else {
        others.add(file);
        replaced.add(file);
      }
    }
    unmatched.forEach(this::index);
    Set<String> paths = files.stream().map(InputFile::path).collect(Collectors.toSet());
    others.forEach(file -> starts.put(file, follow(file, paths)));
    for (InputFile file : replaced) {
      if (!takenOver.contains(file.path())) {
        throw file.replaced();
      }
    }
    for (InputFile file : others) {
      if (saved.containsKey(file.partition())) {
        corrections.put(file.partition(), requireNonNull(starts.get(file)).format());
      }
    }
  }

  /** Returns the files in order, each with where to read on. */
  Map<InputFile, FilePosition> starts() {
    return starts;
  }

  /** Returns the positions that replace saved ones. */
  Map<String, String> corrections() {
    return corrections;
  }

  private void index(String partition, String text) {
    String path = InputFile.pathOf(partition);
    FilePosition position = path == null ? FilePosition.START : FilePosition.parse(text);
    if (path != null && !position.equals(FilePosition.START)) {
      for (String sign : signs(path, position.modifiedMillis(), position.identity())) {
        bySign.computeIfAbsent(sign, unused -> new ArrayList<>()).add(new Vacated(path, position));
      }
    }
  }

  private static List<String> signs(String path, long modifiedMillis, long identity) {
    return List.of("identity " + identity, "time " + modifiedMillis, "name " + nameOf(path));
  }

  private static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private FilePosition follow(InputFile file, Set<String> pathsNow) {
    for (String sign : signs(file.path(), file.modifiedMillis(), file.identity())) {
      List<Vacated> candidates = bySign.getOrDefault(sign, List.of());
      for (Vacated old : candidates.size() > CANDIDATES_MAX ? List.<Vacated>of() : candidates) {
        boolean eligible =
            !takenOver.contains(old.path)
                && speaksFor(file, old)
                && (pathsNow.contains(old.path) || isNoCopy(file, old));
        FilePosition start = eligible ? file.continuing(old.position) : null;
        if (start != null) {
          if (takenOver.isEmpty()) {
            LOG.info(
                "{} was read as {} before; moved files are not read again.", file.path(), old.path);
          }
          takenOver.add(old.path);
          corrections.put(InputFile.partitionOf(old.path), FilePosition.START.format());
          return start;
        }
      }
    }
    return FilePosition.START;
  }

  private static boolean speaksFor(InputFile file, Vacated old) {
    FilePosition read = old.position;
    boolean sameInode = isSameInode(file, old);
    return file.modifiedMillis() == read.modifiedMillis()
        || (sameInode && file.size() > read.progress())
        || (read.progress() >= TELLING_BYTES
            && (sameInode || nameOf(file.path()).equals(nameOf(old.path))));
  }

  private static boolean isSameInode(InputFile file, Vacated old) {
    return file.identity() != 0 && file.identity() == old.position.identity();
  }

  /** The old path may still lead to this very file, through a link. */
  private boolean isNoCopy(InputFile file, Vacated old) {
    try {
      return isSameInode(file, old) || storage.find(old.path).isEmpty();
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }
}
