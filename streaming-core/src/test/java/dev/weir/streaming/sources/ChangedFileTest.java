package dev.weir.streaming.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Text;
import dev.weir.batch.WeirException;
import dev.weir.streaming.DStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChangedFileTest {
  @TempDir Path folder;
  private TextFiles files;
  private Charset encoding = UTF_8;

  @BeforeEach
  void chooseFolder() {
    files = new TextFiles(folder);
  }

  @ParameterizedTest
  @CsvSource({"b.txt, UTF-8", "b.gz, UTF-8", "b.txt, UTF-16LE"})
  void theNextRunReadsAppendedLinesAndNewFiles(String name, Charset charset) throws Exception {
    encoding = charset;
    append(name, "one\r");
    assertThat(read()).containsExactly("one");

    append(name, "\ntwo\n");
    append("a.txt", "new\n");

    assertThat(read()).containsExactly("new", "two");
  }

  @ParameterizedTest
  @CsvSource({"a.txt, UTF-8", "a.gz, UTF-8", "a.txt, UTF-16"})
  void aReplacedOrShortenedFileIsRefusedUntilItIsBack(String name, Charset charset)
      throws Exception {
    encoding = charset;
    Path file = append(name, "12:00 one\n12:01 two\n");
    byte[] original = Files.readAllBytes(file);
    assertThat(read()).hasSize(2);

    for (String other :
        List.of("12:00 one\n12:01 TWO\n", "12:30 a\n12:31 b\n12:32 longer\n", "12:00 one\n", "")) {
      files.write(name, other.getBytes(encoding));
      assertThatThrownBy(this::read)
          .isInstanceOf(WeirException.class)
          .hasMessageStartingWith(file + " is not the file that this checkpoint has read")
          .hasMessageContaining("--checkpoint");
    }

    Files.write(file, original);
    assertThat(read()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {".txt", ".gz"})
  void aRenamedFileIsNotReadAgainButItsCopyIs(String ending) throws Exception {
    Path file = append("a" + ending, "one\n");
    assertThat(read()).containsExactly("one");

    Path renamed = Files.move(file, file.resolveSibling("b" + ending));
    assertThat(read()).isEmpty();

    Files.setLastModifiedTime(
        Files.copy(renamed, file.resolveSibling("c" + ending)), FileTime.fromMillis(0));
    assertThat(read()).containsExactly("one");
  }

  @Test
  void aLogIsFollowedThroughRotationAndPacking() throws Exception {
    Path log = append("app.log", "one\n");
    assertThat(read()).containsExactly("one");

    append("app.log", "two\n");
    Path first = Files.move(log, log.resolveSibling("app.log.1"));
    append("app.log", "three\n");
    assertThat(read()).containsExactly("three", "two");

    Path packed = append("app.log.2.gz", "one\ntwo\n");
    Files.setLastModifiedTime(packed, Files.getLastModifiedTime(first));
    Files.move(log, first, StandardCopyOption.REPLACE_EXISTING);
    assertThat(read()).isEmpty();

    append("app.log", "four\n");
    assertThat(read()).containsExactly("four");
  }

  @Test
  void aFileThatGetsItsOldNameBackGoesOnFromItsNewestPosition() throws Exception {
    Path a = append("a.txt", "one\n");
    assertThat(read()).containsExactly("one");
    Path b = Files.move(a, a.resolveSibling("b.txt"));
    append("b.txt", "two\n");
    assertThat(read()).containsExactly("two");

    Files.move(b, a);

    assertThat(read()).isEmpty();
  }

  @Test
  void aNewFileThatOnlyStartsAndEndsLikeADeletedOneIsRead() throws Exception {
    String edge = "same\n".repeat(300);
    Path old = append("a.txt", edge + "old\n".repeat(9000) + edge);
    assertThat(read()).contains("old");

    Files.delete(old);
    append("b.txt", edge + "new\n".repeat(9000) + edge);

    assertThat(read()).hasSize(9600);
  }

  @Test
  void aPackedFileThatIsReplacedHalfWayThroughIsRefused() throws Exception {
    files.write("a.gz", "12:00 one\n12:01 two\n\u00ff".getBytes(ISO_8859_1));
    assertThatThrownBy(this::readLineByLine).hasMessageContaining("line 3");

    files.write("a.gz", "12:30 a\n12:31 b\n12:32 c\n");

    assertThatThrownBy(this::read).hasMessageContaining("is not the file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.txt", "a.gz"})
  void aLastLineThatGrowsAfterItWasReadIsRefused(String name) throws Exception {
    append(name, "one\ntw");
    assertThat(read()).containsExactly("one", "tw");

    append(name, "o\n");

    assertThatThrownBy(this::read).hasMessageContaining("has grown in the middle of a line");
  }

  @Test
  void aLastLineThatGrowsIsRefusedAlsoIfTheBatchLimitFellOnIt() throws Exception {
    append("a.gz", "tw");
    LineJob job = new LineJob(LineJob.settings(folder).maxBatch(1));
    DStream<Text> lines = job.context.read(files.source());
    job.collect(
        lines.map(
            line -> {
              job.context.requestStop();
              return line;
            }));
    assertThat(job.start().finish()).containsExactly("tw");

    append("a.gz", "o\n");

    assertThatThrownBy(this::read).hasMessageContaining("has grown in the middle of a line");
  }

  @Test
  void aLastLineMayStillGetItsEnd() throws Exception {
    append("a.txt", "one");
    assertThat(read()).containsExactly("one");

    append("a.txt", "\r\ntwo");

    assertThat(read()).containsExactly("two");
  }

  @Test
  void namingAnEncodingBetweenCrAndLfAddsNoEmptyLine() throws Exception {
    append("a.txt", "one\r");
    assertThat(read()).containsExactly("one");

    encoding = ISO_8859_1;
    append("a.txt", "\ncafé\r\n");

    assertThat(read()).containsExactly("café");
  }

  private Path append(String name, String text) throws IOException {
    return files.append(name, text.getBytes(encoding));
  }

  private List<String> read() throws InterruptedException {
    return LineJob.readAll(LineJob.settings(folder).encoding(encoding), files.source());
  }

  private void readLineByLine() throws InterruptedException {
    LineJob.readAll(LineJob.settings(folder).maxBatch(1), files.source());
  }
}
