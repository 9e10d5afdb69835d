package dev.weir.batch.internal.codec;

/**
 * Numbers distinct keys from 0 in the order they arrive, with no object per key. An open-addressing
 * index leads to a dense list of the keys, where frequent ones tend to come early and share cache
 * lines.
 */
public final class KeyTable {
  /** 0 if free; else id + 1 in the bits that number a slot, and more of the hash in the rest. */
  private int[] slots = new int[16];

  private final PackedKeys keys = new PackedKeys(slots.length / 2);
  private final PackedKeys single = new PackedKeys(1);
  private int[] unsettled = new int[0];

  public int size() {
    return keys.size();
  }

  public long memoryBytes() {
    return 4L * slots.length + keys.memoryBytes();
  }

  /** Points {@code key} at the key with this id, until the table next changes. */
  public void read(int id, EncodedKey key) {
    keys.read(id, key);
  }

  /** Returns the id of a key, which is the old {@link #size()} if the key is new. */
  public int idOf(EncodedKey key) {
    single.clear();
    single.add(key);
    return idOf(single, 0);
  }

  /**
   * Finds the ids of many keys, and adds the new ones in order.
   *
   * <p>A look-up waits for memory twice. In loops that do little else, many of those waits overlap.
   */
  public void idsOf(PackedKeys wanted, int[] ids) {
    if (unsettled.length < wanted.size()) {
      unsettled = new int[ids.length];
    }
    guessIds(wanted, ids);
    int count = findWrongGuesses(wanted, ids);
    for (int i = 0; i < count; i++) {
      ids[unsettled[i]] = idOf(wanted, unsettled[i]);
    }
  }

  /** Takes the id in each key's first slot; a free slot gives 0. */
  private void guessIds(PackedKeys wanted, int[] ids) {
    int count = wanted.size();
    int mask = slots.length - 1;
    for (int i = 0; i < count; i++) {
      ids[i] = wanted.hash(i) & mask;
    }
    for (int i = 0; i < count; i++) {
      ids[i] = slots[ids[i]];
    }
    for (int i = 0; i < count; i++) {
      int id = (ids[i] & mask) - 1;
      ids[i] = id + (id >>> 31);
    }
  }

  private int findWrongGuesses(PackedKeys wanted, int[] ids) {
    keys.prefetch(ids, wanted.size());
    int empty = keys.size() == 0 ? 1 : 0;
    int count = 0;
    for (int i = 0; i < wanted.size(); i++) {
      unsettled[count] = i;
      count += empty | wanted.differsOrIsLong(i, keys, ids[i]);
    }
    return count;
  }

  private int idOf(PackedKeys wanted, int index) {
    int hash = wanted.hash(index);
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (int entry; (entry = slots[slot]) != 0; slot = (slot + 1) & mask) {
      if (((entry ^ hash) & ~mask) == 0 && wanted.equals(index, keys, (entry & mask) - 1)) {
        return (entry & mask) - 1;
      }
    }
    keys.add(wanted, index);
    slots[slot] = (hash & ~mask) | keys.size();
    if (2 * keys.size() == slots.length) {
      grow();
    }
    return keys.size() - 1;
  }

  private void grow() {
    slots = new int[Math.multiplyExact(2, slots.length)];
    int mask = slots.length - 1;
    for (int id = 0; id < keys.size(); id++) {
      int hash = keys.hash(id);
      int slot = hash & mask;
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = (hash & ~mask) | (id + 1);
    }
  }
}
