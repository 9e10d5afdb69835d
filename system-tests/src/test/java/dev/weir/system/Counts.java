package dev.weir.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Word counts worked out in the plainest way, to hold Weir's against. */
public final class Counts {
  private Counts() {}

  public static Map<String, Long> of(String text) {
    Map<String, Long> counts = new HashMap<>();
    for (String word : text.split("\\p{javaWhitespace}+", -1)) {
      if (!word.isEmpty()) {
        counts.merge(word, 1L, Long::sum);
      }
    }
    return counts;
  }

  /** Returns the last count of each word in {@code word TAB count} lines. */
  public static Map<String, Long> last(List<String> lines) {
    Map<String, Long> counts = new HashMap<>();
    for (String line : lines) {
      int tab = line.indexOf('\t');
      counts.put(line.substring(0, tab), Long.parseLong(line.substring(tab + 1)));
    }
    return counts;
  }

  /** Returns the lines of a folder's part files, as a plain reader sees them. */
  public static List<String> partLines(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file :
            files
                .filter(path -> path.getFileName().toString().startsWith("part-"))
                .sorted()
                .toList()) {
          lines.addAll(Files.readAllLines(file));
        }
      }
    }
    return lines;
  }
}
