package dev.weir.batch.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Pair;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineReaderTest {
  private static final int LIMIT = LineReader.LINE_BYTES_MAX;
  private static final String[] PIECES = {"\n", "\r", "\r\n", "a", "é", "\u000b", "long".repeat(9)};

  @Property(seed = "1", tries = 1000)
  void givesTheLinesOfABufferedReaderHoweverTheBytesArrive(
      @ForAll Random random,
      @ForAll @IntRange(min = 1, max = 70) int blockBytes,
      @ForAll boolean skipFirst)
      throws IOException {
    StringBuilder text = new StringBuilder();
    random.ints(random.nextInt(40), 0, PIECES.length).forEach(i -> text.append(PIECES[i]));
    byte[] bytes = text.toString().getBytes(UTF_8);
    LineReader reader = new LineReader(new Trickle(bytes, random, 20), 1000, blockBytes);
    if (skipFirst) {
      reader.skipLine();
    }

    // All blocks are read first, since later reads must leave the earlier ones alone.
    List<Pair<Lines, Long>> blocks = new ArrayList<>();
    for (Lines block = reader.next(); block != null; block = reader.next()) {
      blocks.add(Pair.of(block, reader.blockOffset()));
    }
    List<String> inBlocks = new ArrayList<>();
    List<String> atOffsets = new ArrayList<>();
    for (Pair<Lines, Long> block : blocks) {
      for (Lines lines = block.key(); lines.advance(); ) {
        int offset = Math.toIntExact(block.value() - 1000 + lines.lineStart());
        inBlocks.add(new String(lines.array(), lines.lineStart(), lines.lineLength(), UTF_8));
        atOffsets.add(new String(bytes, offset, lines.lineLength(), UTF_8));
      }
    }

    BufferedReader naive = new BufferedReader(new StringReader(text.toString()));
    assertThat(inBlocks)
        .isEqualTo(naive.lines().skip(skipFirst ? 1 : 0).toList())
        .isEqualTo(atOffsets);
    assertThat(reader.offset()).isEqualTo(1000 + bytes.length);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\r", "\r\n"})
  void aLineOfExactlyTheLimitIsRead(String end) throws IOException {
    assertThat(lengths(reader("a\r\n" + "x".repeat(LIMIT) + end))).containsExactly(1, LIMIT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\r\nbc\n", "xxx\rbc"})
  void aLineOneByteLongerIsRefusedAndThenPassedOver(String rest) throws IOException {
    LineReader reader = reader("a\r\n" + "x".repeat(LIMIT + 1) + rest);

    assertThatThrownBy(() -> lengths(reader))
        .isInstanceOfSatisfying(
            LineReader.LineTooLongException.class, e -> assertThat(e.offset()).isEqualTo(3));
    assertThat(lengths(reader)).isEqualTo(rest.contains("bc") ? List.of(2) : List.of());
  }

  private static LineReader reader(String text) {
    return new LineReader(new ByteArrayInputStream(text.getBytes(UTF_8)), 0, 64 << 10);
  }

  private static List<Integer> lengths(LineReader reader) throws IOException {
    List<Integer> lengths = new ArrayList<>();
    for (Lines lines = reader.next(); lines != null; lines = reader.next()) {
      while (lines.advance()) {
        lengths.add(lines.lineLength());
      }
    }
    return lengths;
  }
}
