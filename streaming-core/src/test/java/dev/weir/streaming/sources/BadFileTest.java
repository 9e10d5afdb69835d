package dev.weir.streaming.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Text;
import dev.weir.batch.WeirException;
import dev.weir.streaming.BadRecordPolicy;
import dev.weir.streaming.Sources;
import dev.weir.streaming.connector.Source;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadFileTest {
  private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

  @TempDir Path folder;
  private TextFiles files;

  @BeforeEach
  void chooseFolder() {
    files = new TextFiles(folder);
  }

  @ParameterizedTest
  @CsvSource({"a.txt, true", "a.txt, false", "a.gz, true", "a.gz, false"})
  void invalidBytesAreNamedAndTheCheckpointResumesAfterEitherRemedy(String name, boolean mend)
      throws Exception {
    List<String> lines = new ArrayList<>(TextFiles.numberedLines(3000));
    lines.set(2499, "café");
    String text = String.join("\r\n", lines);
    Path file = files.write(name, text.getBytes(WINDOWS_1252));

    LineJob failing = LineJob.start(LineJob.settings(folder).maxBatch(8000), files.source());
    assertThatThrownBy(failing::finish)
        .isInstanceOf(WeirException.class)
        .hasMessageStartingWith(file + ", line 2500, is not valid UTF-8.")
        .hasMessageContaining("--encoding");

    if (mend) {
      files.write(name, text);
    }
    List<String> rest =
        LineJob.readAll(
            LineJob.settings(folder).encoding(mend ? UTF_8 : WINDOWS_1252), files.source());
    assertThat(failing.lines()).isNotEmpty();
    assertThat(Stream.concat(failing.lines().stream(), rest.stream()).toList()).isEqualTo(lines);
  }

  @Test
  void bytesThatAreInvalidInAnotherEncodingAreNamedToo() throws Exception {
    Path file = files.write("a.txt", new byte[] {'a', '\r', '\n', '\r', (byte) 0x81, '\n'});

    assertThatThrownBy(
            () -> LineJob.readAll(LineJob.settings().encoding(WINDOWS_1252), files.source()))
        .hasMessageStartingWith(file + ", line 3, is not valid windows-1252.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.txt", "a.gz"})
  void anEndlessLineIsRefusedAndTheSkipPolicyLeavesOutOnlyBadLines(String name) throws Exception {
    String endless = "x".repeat(LineJob.LINE_BYTES_MAX + 1);
    Path file = files.write(name, ("one\n" + endless + "\r\ntwo\né\nthree").getBytes(ISO_8859_1));

    LineJob failing = LineJob.start(LineJob.settings(folder).maxBatch(1), files.source());
    assertThatThrownBy(failing::finish)
        .hasMessageStartingWith(file + ", line 2, is longer than the limit of 16 MiB.")
        .hasMessageContaining("--on-bad-record skip");

    assertThat(failing.lines()).containsExactly("one");
    assertThat(
            LineJob.readAll(
                LineJob.settings(folder).onBadRecord(BadRecordPolicy.SKIP), files.source()))
        .containsExactly("two", "three");
  }

  @Test
  void aGzipFileThatIsCutShortIsRefusedAndResumesOnceItIsWhole() throws Exception {
    List<String> lines = TextFiles.numberedLines(20_000);
    Path file = files.write("a.gz", String.join("\n", lines));
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length / 2));

    LineJob failing = LineJob.start(LineJob.settings(folder).maxBatch(30_000), files.source());
    assertThatThrownBy(failing::finish).hasMessageStartingWith(file + " is not a whole gzip file");

    Files.write(file, whole);
    List<String> rest = LineJob.readAll(LineJob.settings(folder), files.source());
    assertThat(failing.lines()).isNotEmpty();
    assertThat(Stream.concat(failing.lines().stream(), rest.stream()).toList()).isEqualTo(lines);
  }

  @Test
  void aGzipFileThatIsNotPackedIsRefused() throws Exception {
    Path file = Files.writeString(files.write("a.gz", ""), "plain text\n");

    assertThatThrownBy(() -> LineJob.readAll(LineJob.settings(), files.source()))
        .hasMessageStartingWith(file + " is not a whole gzip file");
  }

  @ParameterizedTest
  @CsvSource({
    "missing.txt, No file matches",
    "input/*.csv, No file matches",
    "input,       is a folder",
    "input/[a,    is not a valid glob",
    "input/a.txt/b, Check the path"
  })
  void aPathThatNamesNoFileIsRefusedAtTheStart(String path, String problem) throws Exception {
    files.write("a.txt", "one");
    Source<Text> source = Sources.files(folder + "/" + path, Text::fromUtf8);

    assertThatThrownBy(() -> LineJob.start(LineJob.settings(), source))
        .isInstanceOf(WeirException.class)
        .hasMessageContainingAll(folder + "/" + path, problem);
  }
}
