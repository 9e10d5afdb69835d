package dev.weir.batch.internal.codec;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.weir.batch.Text;
import dev.weir.batch.internal.bytes.Swar;
import dev.weir.batch.internal.bytes.TextBytes;
import dev.weir.batch.io.ByteOutput;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0 in the order they arrive, with no object per key.
 *
 * <p>An open-addressing index leads to a dense array with two longs for each key. A key of up to 15
 * bytes is packed into them, and so is compared without a loop; a longer one has its hash and its
 * place in an arena there. Frequent keys tend to arrive early, and so share cache lines.
 */
public final class KeyTable {
  private static final int PACKED_BYTES_MAX = 15;
  private static final long LONG_KEY = Long.MIN_VALUE;
  private static final long[] MASKS = masks();

  // Random, so that input cannot be built to collide. Nothing that leaves the table depends on it.
  private static final long SEED_LOW = ThreadLocalRandom.current().nextLong();
  private static final long SEED_HIGH = ThreadLocalRandom.current().nextLong();
  private static final Hasher64 LONG_KEY_HASH = Hashing.xxh3_64(SEED_LOW);

  /** 0 if free; else id + 1 in the bits that number a slot, and more of the hash in the rest. */
  private int[] slots = new int[16];

  private long[] keys = new long[slots.length];
  private final ByteOutput arena = new ByteOutput();
  private final EncodedKey scratch = new EncodedKey();
  private int size;

  /** For each length, the masks that keep that many bytes of two longs. */
  private static long[] masks() {
    long[] masks = new long[2 * (PACKED_BYTES_MAX + 1)];
    for (int length = 0; length <= PACKED_BYTES_MAX; length++) {
      masks[2 * length] = length < 8 ? (1L << (8 * length)) - 1 : -1;
      masks[2 * length + 1] = length < 8 ? 0 : (1L << (8 * (length - 8))) - 1;
    }
    return masks;
  }

  public int size() {
    return size;
  }

  public long memoryBytes() {
    return 4L * slots.length + 8L * keys.length + arena.array().length;
  }

  /** Returns the id of a key, which is the old {@link #size()} if the key is new. */
  public int idOf(@Nullable Object key) {
    if (key instanceof Text text) {
      return idOf(TextBytes.array(text), TextBytes.offset(text), text.byteLength());
    }
    scratch.encode(key);
    return idOfEncoded(scratch);
  }

  public int idOfEncoded(EncodedKey key) {
    return idOf(key.bytes, key.offset, key.length);
  }

  private int idOf(byte[] bytes, int offset, int length) {
    if (length > PACKED_BYTES_MAX) {
      return idOfLong(bytes, offset, length);
    }
    long low = Swar.loadPadded(bytes, offset) & MASKS[2 * length];
    long high = (Swar.loadPadded(bytes, offset + 8) & MASKS[2 * length + 1]) | (long) length << 56;
    int hash = mix(low, high);
    int mask = slots.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      int entry = slots[slot];
      if (entry == 0) {
        return add(slot, hash, low, high);
      }
      int id = (entry & mask) - 1;
      if (((entry ^ hash) & ~mask) == 0 && keys[2 * id] == low && keys[2 * id + 1] == high) {
        return id;
      }
    }
  }

  private int idOfLong(byte[] bytes, int offset, int length) {
    long wideHash = LONG_KEY_HASH.hashBytesToLong(bytes, offset, length);
    int hash = (int) wideHash;
    int mask = slots.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      int entry = slots[slot];
      if (entry == 0) {
        long place = LONG_KEY | (long) length << 32 | arena.size();
        arena.write(bytes, offset, length);
        return add(slot, hash, wideHash, place);
      }
      int id = (entry & mask) - 1;
      if (((entry ^ hash) & ~mask) == 0
          && keys[2 * id] == wideHash
          && arenaHolds(keys[2 * id + 1], bytes, offset, length)) {
        return id;
      }
    }
  }

  /** Points {@code key} at the key with this id, until the table next changes. */
  public void read(int id, EncodedKey key) {
    long high = keys[2 * id + 1];
    if (high < 0) {
      key.view(arena.array(), (int) high, arenaLength(high));
    } else {
      key.viewPacked(keys[2 * id], high, (int) (high >>> 56));
    }
  }

  private boolean arenaHolds(long place, byte[] bytes, int offset, int length) {
    int start = (int) place;
    return place < 0
        && Arrays.equals(
            arena.array(), start, start + arenaLength(place), bytes, offset, offset + length);
  }

  private static int arenaLength(long place) {
    return (int) (place >>> 32) & Integer.MAX_VALUE;
  }

  private static int mix(long low, long high) {
    long a = low ^ SEED_LOW;
    long b = high ^ SEED_HIGH;
    return (int) ((((a * b) ^ Math.multiplyHigh(a, b)) * 0x9E3779B97F4A7C15L) >>> 32);
  }

  private int add(int slot, int hash, long low, long high) {
    int id = size++;
    keys[2 * id] = low;
    keys[2 * id + 1] = high;
    slots[slot] = (hash & -slots.length) | (id + 1);
    if (2 * size == slots.length) {
      grow();
    }
    return id;
  }

  private void grow() {
    slots = new int[Math.multiplyExact(2, slots.length)];
    keys = Arrays.copyOf(keys, slots.length);
    int mask = slots.length - 1;
    for (int id = 0; id < size; id++) {
      long low = keys[2 * id];
      long high = keys[2 * id + 1];
      int hash = high < 0 ? (int) low : mix(low, high);
      int slot = hash & mask;
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = (hash & ~mask) | (id + 1);
    }
  }
}
