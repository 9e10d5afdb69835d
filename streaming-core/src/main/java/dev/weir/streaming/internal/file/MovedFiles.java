package dev.weir.streaming.internal.file;

import dev.weir.batch.io.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Knows a file again under another path, so that renaming it, or moving its folder, does not make a
 * job read it twice. It must be gone from its old path and hold what was read there; and it must
 * have the same time of change, or the same name and too much content for that to be chance.
 */
final class MovedFiles {
  private static final Logger LOG = LoggerFactory.getLogger(MovedFiles.class);

  private record Earlier(String path, FilePosition position) {}

  private final Storage storage;
  private final Map<Long, List<Earlier>> byTime = new HashMap<>();
  private final Map<String, List<Earlier>> byName = new HashMap<>();
  private final Set<Earlier> claimed = new HashSet<>();

  /** Takes the positions of all partitions, and the files that the job reads now. */
  MovedFiles(Storage storage, Map<String, String> saved, Set<String> presentPaths) {
    this.storage = storage;
    saved.forEach(
        (partition, text) -> {
          String path = InputFile.pathOf(partition);
          if (path != null && !presentPaths.contains(path)) {
            index(new Earlier(path, FilePosition.parse(text)));
          }
        });
  }

  private void index(Earlier earlier) {
    FilePosition position = earlier.position;
    if (!position.equals(FilePosition.START)) {
      byTime.computeIfAbsent(position.modifiedMillis(), time -> new ArrayList<>()).add(earlier);
    }
    if (position.progress() >= InputFile.FINGERPRINT_BYTES) {
      byName.computeIfAbsent(nameOf(earlier.path), name -> new ArrayList<>()).add(earlier);
    }
  }

  private static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Returns where to start in a file whose path the checkpoint does not know. */
  FilePosition startOf(InputFile file) throws IOException {
    List<Earlier> candidates =
        new ArrayList<>(byTime.getOrDefault(file.modifiedMillis(), List.of()));
    candidates.addAll(byName.getOrDefault(nameOf(file.path()), List.of()));
    // A file that has moved twice has two old positions.
    candidates.sort(Comparator.comparingLong(earlier -> -earlier.position.progress()));
    for (Earlier earlier : candidates) {
      if (!claimed.contains(earlier)
          && file.holds(earlier.position)
          && storage.find(earlier.path).isEmpty()) {
        if (claimed.isEmpty()) {
          LOG.info(
              "{} was read as {} before; moved files are not read again.",
              file.path(),
              earlier.path);
        }
        claimed.add(earlier);
        return earlier.position;
      }
    }
    return FilePosition.START;
  }
}
