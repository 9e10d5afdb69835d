package dev.weir.batch.internal.files;

import dev.weir.batch.io.Storage;
import dev.weir.batch.io.StoredFile;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Finds the files that a path names. A part of the path may hold {@code *}, {@code ?}, {@code
 * [a-z]} and <code>{a,b}</code>, and the part {@code **} stands for any depth of folders.
 */
public final class Glob {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  private static final int DEPTH_MAX = 32;

  private final Storage storage;
  private final Map<String, StoredFile> found = new TreeMap<>();

  private Glob(Storage storage) {
    this.storage = storage;
  }

  /** Returns the file or folder of exactly this name, or else the matching files in name order. */
  public static List<StoredFile> expand(Storage storage, String pattern) throws IOException {
    String path = storage.absolute(pattern);
    Optional<StoredFile> exact = storage.find(path);
    if (exact.isPresent() || !WILDCARD.matcher(pattern).find()) {
      return exact.stream().toList();
    }
    Glob glob = new Glob(storage);
    List<String> parts = List.of(path.split("/", -1));
    glob.match(parts.get(0), parts.subList(1, parts.size()), 0);
    return List.copyOf(glob.found.values());
  }

  private void match(String folder, List<String> parts, int depth) throws IOException {
    String part = parts.get(0);
    List<String> rest = parts.subList(1, parts.size());
    if (part.equals("**")) {
      match(folder, rest.isEmpty() ? List.of("*") : rest, depth);
      for (StoredFile child : children(folder, "*")) {
        if (child.isFolder()) {
          if (depth == DEPTH_MAX) {
            throw new IOException(child.path() + " is more than " + DEPTH_MAX + " folders deep");
          }
          match(child.path(), parts, depth + 1);
        }
      }
      return;
    }
    for (StoredFile child : children(folder, part)) {
      if (rest.isEmpty() && !child.isFolder()) {
        found.put(child.path(), child);
      } else if (!rest.isEmpty() && child.isFolder()) {
        match(child.path(), rest, depth);
      }
    }
  }

  private List<StoredFile> children(String folder, String part) throws IOException {
    Optional<StoredFile> exact = storage.find(folder + "/" + part);
    if (exact.isPresent() || !WILDCARD.matcher(part).find()) {
      return exact.stream().toList();
    }
    PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + part);
    // As in a shell, a wildcard does not match a leading dot.
    return storage.list(folder + "/").stream()
        .filter(child -> part.startsWith(".") || !child.name().startsWith("."))
        .filter(child -> matcher.matches(Path.of(child.name())))
        .toList();
  }
}
