package dev.weir.cli;

import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads durations, sizes and encodings as people type them. */
final class Units {
  private static final Pattern AMOUNT = Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*([a-z]*)");
  private static final Map<String, Long> MILLIS =
      Map.of(
          "ms",
          1L,
          "s",
          1000L,
          "sec",
          1000L,
          "m",
          60_000L,
          "min",
          60_000L,
          "h",
          3_600_000L,
          "d",
          86_400_000L);
  private static final Map<String, Long> BYTES =
      Map.of("", 1L, "k", 1L << 10, "m", 1L << 20, "g", 1L << 30, "t", 1L << 40);

  private Units() {}

  private static long parse(String typed, String text, Map<String, Long> units, String example) {
    Matcher amount = AMOUNT.matcher(text);
    Long unit =
        text.equals("0") ? Long.valueOf(0) : amount.matches() ? units.get(amount.group(2)) : null;
    if (unit == null) {
      throw new TypeConversionException("'" + typed + "' is not " + example);
    }
    return unit == 0 ? 0 : Math.round(Math.min(1e17, Double.parseDouble(amount.group(1)) * unit));
  }

  private static String plain(String typed) {
    return typed.strip().toLowerCase(Locale.ROOT);
  }

  static final class Time implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String typed) {
      return Duration.ofMillis(
          parse(typed, plain(typed), MILLIS, "a duration such as 100ms, 5s, 10m, 1h or 7d"));
    }
  }

  static final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String typed) {
      return parse(
          typed, plain(typed).replaceFirst("i?b$", ""), BYTES, "a size such as 64k, 256m or 2g");
    }
  }

  static final class Encoding implements ITypeConverter<Charset> {
    @Override
    public Charset convert(String typed) {
      try {
        return Charset.forName(typed);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(
            "'" + typed + "' is not an encoding such as UTF-8, UTF-16 or windows-1252");
      }
    }
  }
}
