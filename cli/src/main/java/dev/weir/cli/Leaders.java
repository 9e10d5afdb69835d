package dev.weir.cli;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.Pair;
import dev.weir.batch.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The most frequent words. Counts only rise, so a word that is out needs no memory until it rises
 * again.
 */
final class Leaders {
  /** By falling count, and then by word. */
  static final Comparator<Pair<Text, Long>> ORDER =
      (a, b) -> {
        int byCount = Long.compare(b.value(), a.value());
        return byCount != 0 ? byCount : a.key().compareTo(b.key());
      };

  private static final int WORD_CHARS_MAX = 60;

  private final int limit;
  private final NavigableSet<Pair<Text, Long>> ranked = new TreeSet<>(ORDER);
  private final Map<Text, Long> counts = new HashMap<>();

  Leaders(int limit) {
    this.limit = limit;
  }

  int limit() {
    return limit;
  }

  void offer(Pair<Text, Long> count) {
    if (ranked.size() == limit && ORDER.compare(count, ranked.last()) >= 0) {
      return;
    }
    long known = counts.getOrDefault(count.key(), 0L);
    if (count.value() > known) {
      ranked.remove(Pair.of(count.key(), known));
      ranked.add(count);
      counts.put(count.key(), count.value());
      if (ranked.size() > limit) {
        counts.remove(requireNonNull(ranked.pollLast()).key());
      }
    }
  }

  boolean contains(Pair<Text, Long> count) {
    return counts.containsKey(count.key());
  }

  /** Returns a heading and a row for each word. The word comes last, since its width is unknown. */
  List<String> table() {
    long most = ranked.isEmpty() ? 1 : ranked.first().value();
    String layout =
        "%" + Math.max(7, String.format(Locale.ROOT, "%,d", most).length()) + "s  %-20s  %s";
    List<String> rows = new ArrayList<>(List.of(layout.formatted("count", "", "word")));
    for (Pair<Text, Long> row : ranked) {
      String bar = "#".repeat((int) Math.max(1, Math.round(20.0 * row.value() / most)));
      rows.add(
          layout.formatted(
              String.format(Locale.ROOT, "%,d", row.value()),
              bar,
              shortened(row.key().toString())));
    }
    return rows;
  }

  private static String shortened(String word) {
    return word.codePointCount(0, word.length()) <= WORD_CHARS_MAX
        ? word
        : word.substring(0, word.offsetByCodePoints(0, WORD_CHARS_MAX)) + "...";
  }
}
