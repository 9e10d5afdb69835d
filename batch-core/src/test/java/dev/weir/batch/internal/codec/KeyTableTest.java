package dev.weir.batch.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class KeyTableTest {
  private static final int[] LENGTHS = {0, 1, 2, 7, 8, 9, 14, 15, 16, 17, 40, 300};

  @Property(seed = "1", tries = 50)
  void numbersKeysOneAtATimeAsAMapDoes(@ForAll Random random) {
    KeyTable table = new KeyTable();
    Map<String, Integer> expected = new HashMap<>();

    for (int left = random.nextInt(2000); left > 0; left--) {
      EncodedKey key = randomKey(random);
      assertThat(table.idOf(key)).isEqualTo(idIn(expected, key));
    }

    assertHolds(table, expected);
  }

  @Property(seed = "2", tries = 50)
  void numbersKeysManyAtATimeAsAMapDoes(@ForAll Random random) {
    KeyTable table = new KeyTable();
    Map<String, Integer> expected = new HashMap<>();
    PackedKeys staged = new PackedKeys(256);
    int[] ids = new int[256];

    for (int round = 0; round < 20; round++) {
      int[] expectedIds = new int[random.nextInt(ids.length + 1)];
      staged.clear();
      for (int i = 0; i < expectedIds.length; i++) {
        EncodedKey key = randomKey(random);
        expectedIds[i] = idIn(expected, key);
        if (!staged.tryAdd(key)) {
          staged.add(key);
        }
      }
      table.idsOf(staged, ids);
      assertThat(Arrays.copyOf(ids, expectedIds.length)).isEqualTo(expectedIds);
    }

    assertHolds(table, expected);
  }

  @Test
  void theEmptyKeyIsNewToAnEmptyTable() {
    KeyTable table = new KeyTable();
    PackedKeys staged = new PackedKeys(1);
    staged.add(new EncodedKey());

    table.idsOf(staged, new int[1]);

    assertHolds(table, Map.of("", 0));
  }

  /** Mostly zeros, so that keys differ in one byte or only in length; noise lies around them. */
  private static EncodedKey randomKey(Random random) {
    int length = LENGTHS[random.nextInt(LENGTHS.length)];
    int offset = random.nextInt(3);
    byte[] array = new byte[offset + length + random.nextInt(20)];
    random.nextBytes(array);
    Arrays.fill(array, offset, offset + length, (byte) 0);
    if (length > 0) {
      array[offset + random.nextInt(length)] = (byte) (random.nextInt(4) - 1);
    }
    EncodedKey key = new EncodedKey();
    key.view(array, offset, length);
    return key;
  }

  private static int idIn(Map<String, Integer> ids, EncodedKey key) {
    ids.putIfAbsent(hex(key), ids.size());
    return ids.get(hex(key));
  }

  private static void assertHolds(KeyTable table, Map<String, Integer> expected) {
    Map<String, Integer> held = new HashMap<>();
    EncodedKey key = new EncodedKey();
    for (int id = 0; id < table.size(); id++) {
      table.read(id, key);
      held.put(hex(key), id);
    }
    assertThat(held).isEqualTo(expected);
  }

  private static String hex(EncodedKey key) {
    return HexFormat.of().formatHex(key.bytes, key.offset, key.offset + key.length);
  }
}
