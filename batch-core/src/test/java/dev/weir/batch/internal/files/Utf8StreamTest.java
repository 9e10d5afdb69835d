package dev.weir.batch.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Utf8StreamTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-32", "GB18030"})
  void surrogatePairsSurviveTheEdgesOfEveryBuffer(String name) throws IOException {
    Charset encoding = Charset.forName(name);
    for (String shift : List.of("", "a")) {
      String text = shift + "😀".repeat(10_000);
      for (int pieceBytesMax : new int[] {3, 100_000}) {
        InputStream in = new Trickle(text.getBytes(encoding), new Random(1), pieceBytesMax);
        assertThat(Utf8Stream.of(in, encoding).readAllBytes()).isEqualTo(text.getBytes(UTF_8));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1252, e90a810a62,       c3a90aff0a62",
    "US-ASCII,     610a62e9e90a,     610a62ffff0a",
    "UTF-16BE,     0061000adc00000a, 610aff0a",
    "UTF-16BE,     0061000a00,       610aff"
  })
  void invalidBytesStayInvalidAndOnTheirOwnLine(String encoding, String stored, String expected)
      throws IOException {
    InputStream in = new ByteArrayInputStream(HexFormat.of().parseHex(stored));

    assertThat(Utf8Stream.of(in, Charset.forName(encoding)).readAllBytes())
        .isEqualTo(HexFormat.of().parseHex(expected));
  }
}
