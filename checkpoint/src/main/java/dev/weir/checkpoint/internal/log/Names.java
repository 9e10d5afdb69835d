package dev.weir.checkpoint.internal.log;

import java.util.HexFormat;

/** The names in a store. Numbers have a fixed width, so that name order is their order. */
public final class Names {
  public static final String COMMITS = "commit/";
  public static final String STATE = "state/";
  public static final String OUTPUT = "output/";

  /** Starts both the blobs of a logged source and the name of its partition. */
  public static final String INPUT = "input/";

  private static final HexFormat HEX = HexFormat.of();

  private Names() {}

  public static String numbered(String prefix, long number) {
    return prefix + HEX.toHexDigits(number);
  }

  /** Returns the number that a name ends with. */
  public static long number(String name) {
    return HexFormat.fromHexDigitsToLong(name, name.length() - 16, name.length());
  }

  /** Names a blob by its attempt, so that no retry or zombie overwrites what a commit names. */
  public static String blob(String kind, long sequence, long attempt, int writer, int index) {
    return numbered(kind, sequence) + "-" + HEX.toHexDigits(attempt) + "-" + writer + "-" + index;
  }

  /** Names a chunk in the log of a partition that starts with {@link #INPUT}. */
  public static String chunk(String partition, long index) {
    return numbered(partition + "/", index);
  }

  /** Returns a name beyond all that start with {@code prefix}. */
  public static String after(String prefix) {
    return prefix + '\u007F';
  }
}
