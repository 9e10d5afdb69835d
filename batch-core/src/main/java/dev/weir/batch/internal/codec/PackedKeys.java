package dev.weir.batch.internal.codec;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.weir.batch.internal.bytes.Swar;
import dev.weir.batch.io.ByteOutput;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A list of encoded keys, as two longs each. A key of up to 15 bytes is packed into them with its
 * length, and so is compared without a loop; a longer one has its hash and its place in an arena
 * there.
 */
public final class PackedKeys {
  private static final int SHORT_BYTES_MAX = 15;
  private static final long IN_ARENA = Long.MIN_VALUE;
  private static final long[] MASKS = masks();

  // Random, so that input cannot be built to collide. Nothing that is stored depends on them.
  private static final long SEED_LOW = ThreadLocalRandom.current().nextLong();
  private static final long SEED_HIGH = ThreadLocalRandom.current().nextLong();
  private static final Hasher64 LONG_KEY_HASH = Hashing.xxh3_64(SEED_LOW);

  private final ByteOutput arena = new ByteOutput();
  private long[] words;
  private int size;

  @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads
  private long prefetched;

  public PackedKeys(int capacity) {
    words = new long[2 * capacity];
  }

  /** For each length, the masks that keep that many bytes of two longs. */
  private static long[] masks() {
    long[] masks = new long[2 * (SHORT_BYTES_MAX + 1)];
    for (int length = 0; length <= SHORT_BYTES_MAX; length++) {
      masks[2 * length] = length < 8 ? (1L << (8 * length)) - 1 : -1;
      masks[2 * length + 1] = length < 8 ? 0 : (1L << (8 * (length - 8))) - 1;
    }
    return masks;
  }

  public int size() {
    return size;
  }

  /** Returns how many bytes the long keys have. */
  public int arenaBytes() {
    return arena.size();
  }

  long memoryBytes() {
    return 8L * words.length + arena.array().length;
  }

  public void clear() {
    size = 0;
    arena.truncate(0);
  }

  /** Adds most short keys, in little code, and returns false for any other. There must be room. */
  public boolean tryAdd(EncodedKey key) {
    if (key.length > SHORT_BYTES_MAX || key.offset > key.bytes.length - 2 * Long.BYTES) {
      return false;
    }
    putShort(
        Swar.load(key.bytes, key.offset),
        Swar.load(key.bytes, key.offset + Long.BYTES),
        key.length);
    return true;
  }

  public void add(EncodedKey key) {
    makeRoom();
    if (key.length <= SHORT_BYTES_MAX) {
      putShort(
          Swar.loadPadded(key.bytes, key.offset),
          Swar.loadPadded(key.bytes, key.offset + Long.BYTES),
          key.length);
    } else {
      putLong(
          LONG_KEY_HASH.hashBytesToLong(key.bytes, key.offset, key.length),
          key.bytes,
          key.offset,
          key.length);
    }
  }

  void add(PackedKeys from, int index) {
    makeRoom();
    long low = from.words[2 * index];
    long high = from.words[2 * index + 1];
    if (high < 0) {
      putLong(low, from.arena.array(), (int) high, arenaLength(high));
    } else {
      put(low, high);
    }
  }

  private void makeRoom() {
    if (2 * size == words.length) {
      words = Arrays.copyOf(words, Math.multiplyExact(2, words.length));
    }
  }

  private void putShort(long first, long second, int length) {
    put(first & MASKS[2 * length], (second & MASKS[2 * length + 1]) | ((long) length << 56));
  }

  private void putLong(long hash, byte[] bytes, int offset, int length) {
    put(hash, IN_ARENA | ((long) length << 32) | arena.size());
    arena.write(bytes, offset, length);
  }

  private void put(long low, long high) {
    int at = 2 * size++;
    words[at] = low;
    words[at + 1] = high;
  }

  private static int arenaLength(long high) {
    return (int) (high >>> 32) & Integer.MAX_VALUE;
  }

  /** Points {@code key} at one of the keys, until this list next changes. */
  public void read(int index, EncodedKey key) {
    long high = words[2 * index + 1];
    if (high < 0) {
      key.view(arena.array(), (int) high, arenaLength(high));
    } else {
      key.viewPacked(words[2 * index], high, (int) (high >>> 56));
    }
  }

  int hash(int index) {
    long high = words[2 * index + 1];
    long a = words[2 * index] ^ SEED_LOW;
    long b = (high & ~(high >> 63)) ^ SEED_HIGH;
    return (int) ((((a * b) ^ Math.multiplyHigh(a, b)) * 0x9E3779B97F4A7C15L) >>> 32);
  }

  /** Brings keys into the processor's cache. Java can only ask for that by reading them. */
  void prefetch(int[] indexes, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += words[2 * indexes[i]];
    }
    prefetched = sum;
  }

  /** Returns 0 if two keys are short and equal, and else 1, without a branch. */
  int differsOrIsLong(int index, PackedKeys other, int otherIndex) {
    long high = words[2 * index + 1];
    long difference =
        (words[2 * index] ^ other.words[2 * otherIndex]) | (high ^ other.words[2 * otherIndex + 1]);
    return (int) ((difference | -difference | high) >>> 63);
  }

  boolean equals(int index, PackedKeys other, int otherIndex) {
    long high = words[2 * index + 1];
    long otherHigh = other.words[2 * otherIndex + 1];
    if (words[2 * index] != other.words[2 * otherIndex]) {
      return false;
    }
    if (high >= 0 || otherHigh >= 0) {
      return high == otherHigh;
    }
    int start = (int) high;
    int otherStart = (int) otherHigh;
    return Arrays.equals(
        arena.array(),
        start,
        start + arenaLength(high),
        other.arena.array(),
        otherStart,
        otherStart + arenaLength(otherHigh));
  }
}
