package dev.weir.streaming.internal.sink;

import dev.weir.streaming.connector.Marker;
import dev.weir.streaming.connector.WriterId;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names of one writer's files in a folder.
 *
 * <pre>
 * part-INDEX-JOB                            published output
 * .KEY.SEQUENCE.RANDOM.held                 output that is held, since that commit
 * .KEY.SEQUENCE.TAG.INDEX.marker            empty; the one with the highest sequence counts
 * </pre>
 */
record FolderNames(WriterId id) {
  private static final Pattern PART = Pattern.compile("part-(\\d{10})-.*");
  private static final Pattern HELD =
      Pattern.compile("\\.([\\w-]+)\\.(\\d{1,18})\\.\\p{XDigit}{16}\\.held");
  private static final Pattern MARKER =
      Pattern.compile("\\.([\\w-]+)\\.(\\d{1,18})\\.(\\p{XDigit}{16})\\.(\\d{1,10})\\.marker");

  String part(long index) {
    return String.format(Locale.ROOT, "part-%010d-%s", index, id.job());
  }

  String newHeld(long sequence) {
    return "."
        + id.key()
        + "."
        + sequence
        + "."
        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong())
        + ".held";
  }

  /** The index makes the numbering go on even where a reader takes the part files away. */
  String marker(Marker marker, long index) {
    return "."
        + id.key()
        + "."
        + marker.sequence()
        + "."
        + HexFormat.of().toHexDigits(marker.tag())
        + "."
        + index
        + ".marker";
  }

  /** Returns the marker that a file stands for, if it is one of this writer's. */
  Optional<Marker> markerOf(String name) {
    Matcher marker = MARKER.matcher(name);
    return marker.matches() && marker.group(1).equals(id.key())
        ? Optional.of(
            new Marker(
                Long.parseLong(marker.group(2)), HexFormat.fromHexDigitsToLong(marker.group(3)), 0))
        : Optional.empty();
  }

  /** Returns whether this writer began to hold a file no later than this commit. */
  boolean isHeldBy(String name, long sequence) {
    Matcher held = HELD.matcher(name);
    return held.matches()
        && held.group(1).equals(id.key())
        && Long.parseLong(held.group(2)) <= sequence;
  }

  /** Returns the part index that a file of any job has used up, or 0. */
  static long indexOf(String name) {
    Matcher part = PART.matcher(name);
    if (part.matches()) {
      return Long.parseLong(part.group(1));
    }
    Matcher marker = MARKER.matcher(name);
    return marker.matches() ? Long.parseLong(marker.group(4)) : 0;
  }
}
