package dev.weir.streaming.sources;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.streaming.StreamingContext;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FileOrderTest {
  private static final List<String> ENCODINGS =
      List.of("UTF-8", "UTF-8", "UTF-8", "UTF-16", "UTF-16LE", "windows-1252");
  private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, 30);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void anyFilesGiveEachLineOnceAndInOrderThroughStopsAndRestarts(int seed) throws Exception {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Charset encoding = Charset.forName(ENCODINGS.get(seed % ENCODINGS.size()));
    TextFiles files = new TextFiles(folder);
    // Large files cross the blocks of a reader; small ones leave time for batches of one byte.
    boolean large = seed % 5 == 0;
    List<String> expected = new ArrayList<>();
    for (int file = 0, count = 1 + random.nextInt(4); file < count; file++) {
      String text = randomText(random, random.nextInt(large ? 20_000 : 12), encoding);
      expected.addAll(text.lines().toList());
      boolean mark = !text.isEmpty() && random.nextBoolean() && mayHaveMark(encoding);
      files.write(
          file + (random.nextInt(3) == 0 ? ".gz" : ".txt"),
          ((mark ? "\uFEFF" : "") + text).getBytes(encoding));
    }

    List<String> read = new ArrayList<>();
    for (int stopsLeft = random.nextInt(4); stopsLeft >= 0; stopsLeft--) {
      long maxBatch = large ? 20_000 + random.nextInt(300_000) : 1L << (2 * random.nextInt(4));
      LineJob job =
          new LineJob(
              LineJob.settings(folder)
                  .encoding(encoding)
                  .threads(1 + random.nextInt(5))
                  .maxBatch(maxBatch));
      stopAfter(stopsLeft == 0 ? Integer.MAX_VALUE : 1 + random.nextInt(3), job.context);
      read.addAll(job.collect(job.context.read(files.source())).start().finish());
    }

    assertThat(read).isEqualTo(expected);
  }

  /** The encoder of UTF-16 writes a mark of its own. */
  private static boolean mayHaveMark(Charset encoding) {
    return encoding.equals(UTF_8) || encoding.equals(UTF_16LE);
  }

  private static String randomText(Random random, int lines, Charset encoding) {
    String letters = encoding.name().startsWith("UTF") ? "é\u0a0d😀" : "é€";
    StringBuilder text = new StringBuilder();
    for (int line = 0; line < lines; line++) {
      if (random.nextInt(5) > 0) {
        text.append(random.nextInt(1000)).append(letters.repeat(random.nextInt(4)));
      }
      if (line < lines - 1 || random.nextBoolean()) {
        text.append(LINE_ENDS.get(random.nextInt(LINE_ENDS.size())));
      }
    }
    return text.toString();
  }

  private static void stopAfter(int batches, StreamingContext context) {
    AtomicInteger left = new AtomicInteger(batches);
    context.addStreamingListener(
        batch -> {
          if (left.decrementAndGet() == 0) {
            context.requestStop();
          }
        });
  }

  @Test
  void manySmallFilesAreReadInNameOrderAndOnlyOnce() throws Exception {
    TextFiles files = new TextFiles(folder);
    List<String> lines = TextFiles.numberedLines(400);
    for (int i = 0; i < lines.size(); i++) {
      files.write((1000 + i) + (i % 3 == 0 ? ".gz" : ".txt"), lines.get(i));
      files.write((1000 + i) + "-empty", "");
    }

    assertThat(LineJob.readAll(LineJob.settings(folder), files.source())).isEqualTo(lines);
    assertThat(LineJob.readAll(LineJob.settings(folder), files.source())).isEmpty();
  }
}
