package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.Text;
import java.io.IOException;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;

class NormalizerTest {
  @Property(seed = "1")
  void agreesWithARegexOnAscii(@ForAll @CharRange(from = 0, to = 127) String line)
      throws IOException {
    assertAgreesWithARegex(line);
  }

  @Property(seed = "2")
  void agreesWithARegexOnOtherScripts(@ForAll @CharRange(from = 0, to = 0x3100) String line)
      throws IOException {
    assertAgreesWithARegex(line);
  }

  private static void assertAgreesWithARegex(String line) throws IOException {
    assertThat(Normalizer.normalize(Text.of(line)).toString())
        .isEqualTo(line.toLowerCase(Locale.ROOT).replaceAll("[\\p{P}\\p{Punct}]", ""));
  }
}
