package dev.weir.batch.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.Pair;
import dev.weir.batch.Text;
import dev.weir.batch.WeirException;
import dev.weir.batch.internal.bytes.TextBytes;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a value by its run-time class: a tag, then the content. Equal values give equal bytes in
 * every JVM, and the bytes can be read without the job's classes.
 *
 * <p>Checkpoints hold this encoding, so a tag's meaning never changes. Tags run from 0x80 to 0xBF,
 * with which no UTF-8 starts; {@link EncodedKey} relies on that.
 */
public final class Values {
  private static final int NULL = 0x80;
  private static final int FALSE = 0x81;
  private static final int TRUE = 0x82;
  private static final int BYTE = 0x83;
  private static final int SHORT = 0x84;
  private static final int CHAR = 0x85;
  private static final int INT = 0x86;
  private static final int LONG = 0x87;
  private static final int FLOAT = 0x88;
  private static final int DOUBLE = 0x89;
  private static final int STRING = 0x8A;
  private static final int STRING_OF_CHARS = 0x8B;
  private static final int TEXT = 0x8C;
  private static final int BYTES = 0x8D;
  private static final int PAIR = 0x8E;
  private static final int LIST = 0x8F;

  private static final int DEPTH_MAX = 200;

  private Values() {}

  static boolean isTag(byte first) {
    return (first & 0xC0) == 0x80;
  }

  public static void write(@Nullable Object value, ByteOutput out) {
    write(value, out, 0);
  }

  private static void write(@Nullable Object value, ByteOutput out, int depth) {
    if (value instanceof String string) {
      writeString(string, out);
    } else if (value instanceof Long number) {
      writeLong(number, out);
    } else if (value instanceof Integer number) {
      writeSigned(INT, number, out);
    } else if (value instanceof Text text) {
      out.writeByte(TEXT).writeVarLong(text.byteLength()).print(text);
    } else if (value instanceof Double number) {
      out.writeByte(DOUBLE).writeLong(Double.doubleToLongBits(number));
    } else {
      writeRarer(value, out, depth);
    }
  }

  private static void writeRarer(@Nullable Object value, ByteOutput out, int depth) {
    if (depth > DEPTH_MAX) {
      throw new WeirException(
          "A value is nested more than %d deep, or holds itself. Flatten it.".formatted(DEPTH_MAX));
    }
    if (value == null) {
      out.writeByte(NULL);
    } else if (value instanceof Pair<?, ?> pair) {
      write(pair.key(), out.writeByte(PAIR), depth + 1);
      write(pair.value(), out, depth + 1);
    } else if (value instanceof List<?> list) {
      out.writeByte(LIST).writeVarLong(list.size());
      list.forEach(element -> write(element, out, depth + 1));
    } else if (value instanceof Boolean flag) {
      out.writeByte(flag ? TRUE : FALSE);
    } else if (value instanceof byte[] bytes) {
      out.writeByte(BYTES).writeField(bytes, 0, bytes.length);
    } else if (value instanceof Character letter) {
      writeSigned(CHAR, letter, out);
    } else if (value instanceof Float number) {
      writeSigned(FLOAT, Float.floatToIntBits(number), out);
    } else if (value instanceof Short number) {
      writeSigned(SHORT, number, out);
    } else if (value instanceof Byte number) {
      writeSigned(BYTE, number, out);
    } else {
      throw new WeirException(
          "Weir cannot store a %s. Use strings, Text, primitives, byte arrays, or pairs and lists of these."
              .formatted(value.getClass().getName()));
    }
  }

  public static void writeLong(long value, ByteOutput out) {
    writeSigned(LONG, value, out);
  }

  private static void writeSigned(int tag, long value, ByteOutput out) {
    out.writeByte(tag).writeVarLong(value << 1 ^ value >> 63);
  }

  private static void writeString(String string, ByteOutput out) {
    byte[] utf8 = string.getBytes(UTF_8);
    if (survives(string, utf8)) {
      out.writeByte(STRING).writeField(utf8, 0, utf8.length);
    } else {
      out.writeByte(STRING_OF_CHARS).writeVarLong(string.length());
      string.chars().forEach(out::writeVarLong);
    }
  }

  /** Half a surrogate pair turns into a question mark, which would merge different keys. */
  private static boolean survives(String string, byte[] utf8) {
    for (byte b : utf8) {
      if (b == '?') {
        return new String(utf8, UTF_8).equals(string);
      }
    }
    return true;
  }

  public static @Nullable Object read(ByteInput in) {
    int tag = in.readByte();
    return switch (tag) {
      case NULL -> null;
      case FALSE -> false;
      case TRUE -> true;
      case BYTE -> (byte) readSigned(in);
      case SHORT -> (short) readSigned(in);
      case CHAR -> (char) readSigned(in);
      case INT -> (int) readSigned(in);
      case LONG -> readSigned(in);
      case FLOAT -> Float.intBitsToFloat((int) readSigned(in));
      case DOUBLE -> Double.longBitsToDouble(in.readLong());
      case STRING -> in.readString();
      case STRING_OF_CHARS -> readChars(in);
      case TEXT -> TextBytes.wrap(in.readBytes());
      case BYTES -> in.readBytes();
      case PAIR -> readPair(in);
      case LIST -> readList(in);
      default -> throw new IllegalStateException("unknown tag " + tag);
    };
  }

  public static long readLong(ByteInput in) {
    int tag = in.readByte();
    if (tag != LONG) {
      throw new IllegalStateException("tag " + tag + " where a long was expected");
    }
    return readSigned(in);
  }

  private static long readSigned(ByteInput in) {
    long zigzag = in.readVarLong();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  @SuppressWarnings("NullAway") // either half may be null
  private static Pair<?, ?> readPair(ByteInput in) {
    return Pair.of(read(in), read(in));
  }

  private static String readChars(ByteInput in) {
    char[] chars = new char[in.readVarInt()];
    for (int i = 0; i < chars.length; i++) {
      chars[i] = (char) in.readVarInt();
    }
    return new String(chars);
  }

  private static List<@Nullable Object> readList(ByteInput in) {
    List<@Nullable Object> list = new ArrayList<>();
    for (int left = in.readVarInt(); left > 0; left--) {
      list.add(read(in));
    }
    return list;
  }
}
