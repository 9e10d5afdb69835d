package dev.weir.batch.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Pair;
import dev.weir.batch.Text;
import dev.weir.batch.WeirException;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class KeyEncodingTest {
  @Property(seed = "1", tries = 500)
  void aValueComesBackEqual(@ForAll("values") Object value) {
    ByteOutput out = new ByteOutput();
    Values.write(value, out);
    ByteInput in = new ByteInput(out.toByteArray());

    assertThat(Values.read(in)).isEqualTo(value);
    assertThat(in.remaining()).isZero();
  }

  @Property(seed = "2", tries = 500)
  void aKeyComesBackEqualAndInTheSameBucket(@ForAll("values") Object value) {
    EncodedKey written = encode(value);
    ByteOutput out = new ByteOutput();
    written.writeTo(out);

    EncodedKey read = new EncodedKey();
    read.readFrom(new ByteInput(out.toByteArray()));

    assertThat(read.decode()).isEqualTo(value);
    assertThat(read.bucket(128)).isEqualTo(written.bucket(128)).isBetween(0, 127);
  }

  @Provide
  Arbitrary<Object> values() {
    Arbitrary<Object> plain =
        Arbitraries.<Object>oneOf(
                List.of(
                    Arbitraries.strings().ofMaxLength(20),
                    Arbitraries.strings().withChars("a?\ud83d\ude00").ofMaxLength(4),
                    Arbitraries.strings().ofMaxLength(20).map(Text::of),
                    Arbitraries.longs(),
                    Arbitraries.integers(),
                    Arbitraries.shorts(),
                    Arbitraries.bytes(),
                    Arbitraries.chars(),
                    Arbitraries.doubles().withStandardSpecialValues(),
                    Arbitraries.floats().withStandardSpecialValues(),
                    Arbitraries.of(true, false)))
            .injectNull(0.05);
    return Arbitraries.<Object>oneOf(
        List.of(
            plain,
            plain.list().ofMaxSize(4),
            plain.list().ofSize(2).map(two -> Pair.of(two.get(0), two))));
  }

  /**
   * Checkpoints hold these bytes and buckets: if this test fails, old ones can no longer be read.
   */
  @Test
  void theBytesAndBucketsOfKeysAreFrozen() {
    assertFrozen(Text.of(""), "", 22);
    assertFrozen(Text.of("weir"), "77656972", 4);
    assertFrozen(Text.of("é".repeat(150)), "c3a9".repeat(150), 71);
    assertFrozen(null, "80", 53);
    assertFrozen(false, "81", 53);
    assertFrozen(true, "82", 47);
    assertFrozen((byte) -1, "8301", 8);
    assertFrozen((short) 2, "8404", 57);
    assertFrozen('a', "85c201", 58);
    assertFrozen(-3, "8605", 40);
    assertFrozen(Long.MIN_VALUE, "87ffffffffffffffffff01", 126);
    assertFrozen(1f, "88808080f807", 34);
    assertFrozen(1.0, "89000000000000f03f", 111);
    assertFrozen("weir", "8a0477656972", 87);
    assertFrozen("\ud800", "8b0180b003", 4);
    assertFrozen(new byte[] {0, -1}, "8d0200ff", 102);
    assertFrozen(Pair.of(Text.of("a"), 1L), "8e8c01618702", 58);
    assertFrozen(List.of(1, "a"), "8f0286028a0161", 37);
  }

  @Test
  void aValueOfAnotherClassIsRefusedByName() {
    assertThatThrownBy(() -> encode(List.of(new StringBuilder())))
        .isInstanceOf(WeirException.class)
        .hasMessageStartingWith("Weir cannot store a java.lang.StringBuilder.");
  }

  @Test
  void aListThatHoldsItselfIsRefused() {
    List<Object> list = new ArrayList<>();
    list.add(List.of(list));

    assertThatThrownBy(() -> encode(list))
        .isInstanceOf(WeirException.class)
        .hasMessageContaining("holds itself");
  }

  private static void assertFrozen(Object value, String hex, int bucket) {
    EncodedKey key = encode(value);
    assertThat(HexFormat.of().formatHex(key.bytes, key.offset, key.offset + key.length))
        .isEqualTo(hex);
    assertThat(key.bucket(128)).as("bucket of %s", hex).isEqualTo(bucket);
    assertThat(key.decode()).isEqualTo(value);
  }

  private static EncodedKey encode(Object value) {
    EncodedKey key = new EncodedKey();
    key.encode(value);
    return key;
  }
}
