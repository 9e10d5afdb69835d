package dev.weir.batch.internal.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SwarTest {
  @Property(seed = "1", tries = 2000)
  void flagsTheBytesBelowALimit(@ForAll Random random, @ForAll @IntRange(max = 128) int limit) {
    byte[] bytes = new byte[Long.BYTES];
    int expected = 0;
    for (int i = 0; i < bytes.length; i++) {
      // Bytes near the limit show a borrow that spills into the next one.
      bytes[i] = (byte) (random.nextBoolean() ? random.nextInt() : limit - 1 + random.nextInt(3));
      expected |= Byte.toUnsignedInt(bytes[i]) < limit ? 1 << i : 0;
    }

    long flags = Swar.below(Swar.load(bytes, 0), limit);

    assertThat(Swar.gather(flags)).isEqualTo(expected);
    assertThat(Swar.first(flags)).isEqualTo(Integer.numberOfTrailingZeros(expected | 0x100));
  }

  @Test
  void readsZerosPastTheEndOfAnArray() {
    byte[] bytes = {-1, 2, -3, 4, -5, 6, -7, 8, -9, 10};
    for (int at = 0; at < 20; at++) {
      assertThat(Swar.loadPadded(bytes, at)).isEqualTo(Swar.load(Arrays.copyOf(bytes, 30), at));
    }
  }

  @Test
  void aRangeIsAsciiUnlessItHoldsAHighByte() {
    for (int high = 0; high < 26; high++) {
      byte[] bytes = new byte[26];
      bytes[high] = (byte) 0x80;
      for (int from = 0; from <= bytes.length; from++) {
        for (int to = from; to <= bytes.length; to++) {
          assertThat(Swar.isAscii(bytes, from, to)).isEqualTo(high < from || high >= to);
        }
      }
    }
  }
}
