package dev.weir.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
  private static final int[] LETTERS =
      "ab \t\n\u001f\u0000\u00a0é\u1680\u1681\u2003\u2007\u3000あ\uffee😀".codePoints().toArray();

  @Test
  void everyCodePointSplitsWordsExactlyIfItIsWhitespace() {
    List<Integer> wrong = new ArrayList<>();
    for (int point = 0; point <= Character.MAX_CODE_POINT; point++) {
      String string = "a" + Character.toString(point) + "b";
      if (Character.getType(point) != Character.SURROGATE
          && !words(Text.of(string)).equals(naiveWords(string))) {
        wrong.add(point);
      }
    }
    assertThat(wrong).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "\t", "\u3000", "あ", "\u2003\u2003"})
  void aCharacterSplitsAlikeAtEveryDistanceFromTheStartAndTheEnd(String middle) {
    for (int before = 0; before < 120; before++) {
      for (int after = 0; after < 10; after++) {
        String string = "x".repeat(before) + middle + "y".repeat(after);
        assertThat(words(Text.of(string))).isEqualTo(naiveWords(string));
      }
    }
  }

  @Property(seed = "1", tries = 1000)
  void aViewIsSplitWithoutRegardToTheBytesAroundIt(
      @ForAll Random random, @ForAll @IntRange(max = 9) int bytesAfter) throws IOException {
    String string = randomString(random, 150);
    String before = "z ".repeat(random.nextInt(5));
    byte[] bytes = (before + string + "z z z z z".substring(0, bytesAfter)).getBytes(UTF_8);

    Text view = Text.fromUtf8(bytes, before.length(), string.getBytes(UTF_8).length);

    assertThat(words(view)).isEqualTo(naiveWords(string));
    assertThat(view).isEqualTo(Text.of(string)).hasSameHashCodeAs(Text.of(string));
    assertThat(view.copy()).hasToString(string);
  }

  @Property(seed = "2", tries = 1000)
  void orderIsByCodePoint(@ForAll Random random) {
    String a = randomString(random, 4);
    String b = randomString(random, 4);
    int expected = Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());

    assertThat(Integer.signum(Text.of(a).compareTo(Text.of(b))))
        .isEqualTo(Integer.signum(expected));
    assertThat(Text.of(a).equals(Text.of(b))).isEqualTo(a.equals(b));
  }

  @ParameterizedTest
  @ValueSource(strings = {"80", "ff", "c3", "c080", "e280", "e08080", "eda080", "f4908080"})
  void invalidUtf8IsRefusedWhereverItStands(String hex) {
    for (int before = 0; before < 20; before++) {
      for (String after : List.of("", "61", "61".repeat(11))) {
        byte[] bytes = HexFormat.of().parseHex("61".repeat(before) + hex + after);
        assertThatThrownBy(() -> Text.fromUtf8(bytes, 0, bytes.length))
            .isInstanceOf(CharacterCodingException.class);
      }
    }
  }

  @Test
  void onlyALeadingByteOrderMarkIsDropped() throws IOException {
    byte[] bytes = "\uFEFFa\uFEFF".getBytes(UTF_8);

    assertThat(Text.fromUtf8(bytes, 0, bytes.length)).hasToString("a\uFEFF");
    assertThat(Text.fromUtf8(bytes, 0, 3).byteLength()).isZero();
  }

  @Test
  void aViewIsSerializedWithoutItsBlock() throws Exception {
    Text view = Text.fromUtf8("x".repeat(10_000).getBytes(UTF_8), 5, 3);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(view);
    }

    assertThat(bytes.size()).isLessThan(500);
    assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
        .isEqualTo(view);
  }

  private static String randomString(Random random, int lengthMax) {
    StringBuilder string = new StringBuilder();
    random
        .ints(random.nextInt(lengthMax), 0, LETTERS.length)
        .forEach(index -> string.appendCodePoint(LETTERS[index]));
    return string.toString();
  }

  private static List<String> words(Text text) {
    List<String> words = new ArrayList<>();
    text.forEachWord(word -> words.add(word.toString()));
    return words;
  }

  private static List<String> naiveWords(String string) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    for (int point : (string + " ").codePoints().toArray()) {
      if (!Character.isWhitespace(point)) {
        word.appendCodePoint(point);
      } else if (!word.isEmpty()) {
        words.add(word.toString());
        word.setLength(0);
      }
    }
    return words;
  }
}
