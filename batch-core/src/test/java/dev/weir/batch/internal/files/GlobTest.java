package dev.weir.batch.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.txt         | a.txt
          *.txt         | [b].txt a.txt b.txt
          ?.txt         | a.txt b.txt
          [a-b].{txt,gz}| a.txt b.gz b.txt
          [b].txt       | [b].txt
          .*            | .hidden.txt
          */*           | sub/c.txt x[1]/e.txt
          x[1]/*        | x[1]/e.txt
          **/[a,d].txt  | a.txt sub/deep/d.txt
          sub/**        | sub/c.txt sub/deep/d.txt
          sub/../*.gz   | b.gz
          sub           | sub
          missing/*     | ''
          c.txt         | ''
          """)
  void findsWhatAPatternNamesInNameOrder(String pattern, String expected) throws IOException {
    LocalStorage storage = new LocalStorage();
    for (String name :
        "b.txt a.txt b.gz [b].txt .hidden.txt .git/a.txt sub/c.txt sub/deep/d.txt x[1]/e.txt"
            .split(" ", -1)) {
      storage.create(folder + "/" + name, new byte[0]);
    }

    List<String> found =
        Glob.expand(storage, folder + "/" + pattern).stream()
            .map(file -> file.path().substring(folder.toString().length() + 1))
            .toList();

    assertThat(String.join(" ", found)).isEqualTo(expected);
  }

  @Test
  void aFolderThatLinksToItselfIsRefused() throws IOException {
    Files.createSymbolicLink(folder.resolve("loop"), folder);

    assertThatThrownBy(() -> Glob.expand(new LocalStorage(), folder + "/**/*.txt"))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("folders deep");
  }
}
