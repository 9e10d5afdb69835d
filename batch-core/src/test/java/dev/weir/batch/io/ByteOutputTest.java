package dev.weir.batch.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Pair;
import dev.weir.batch.Text;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ByteOutputTest {
  @Property(seed = "1")
  void whatIsWrittenIsReadBack(@ForAll long number, @ForAll String string, @ForAll byte[] bytes) {
    ByteOutput out = new ByteOutput().writeVarLong(number).writeLong(number).writeString(string);
    out.writeField(bytes, 0, bytes.length).writeByte(200);

    ByteInput in = new ByteInput(out.toByteArray());

    assertThat(in.readVarLong()).isEqualTo(number);
    assertThat(in.readLong()).isEqualTo(number);
    assertThat(in.readString()).isEqualTo(string);
    assertThat(in.readBytes()).isEqualTo(bytes);
    assertThat(in.readByte()).isEqualTo(200);
    assertThat(in.remaining()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 127, 128, 16_383, 16_384})
  void aFieldIsTheSameWhetherOrNotItsLengthWasKnown(int length) {
    byte[] content = new byte[length];
    new Random(length).nextBytes(content);
    ByteOutput out = new ByteOutput().writeByte(7);

    int start = out.beginField();
    out.write(content, 0, length).endField(start);

    assertThat(out.toByteArray())
        .isEqualTo(new ByteOutput().writeByte(7).writeField(content, 0, length).toByteArray());
  }

  @Test
  void aFieldCannotBeReadPastItsEnd() {
    ByteOutput out = new ByteOutput().writeString("abc").writeLong(1);
    ByteInput field = new ByteInput(out.toByteArray()).readField();

    assertThatThrownBy(field::readLong)
        .isInstanceOf(IndexOutOfBoundsException.class)
        .hasMessage("8 bytes wanted, 3 left");
  }

  @Test
  void printsValuesAsPeopleReadThem() {
    ByteOutput out = new ByteOutput().print(Text.of("é")).print(Pair.of(1, null)).print("dropped");
    out.truncate(out.size() - "dropped".length());

    assertThat(out.toByteArray()).asString(UTF_8).isEqualTo("é(1,null)");
  }
}
