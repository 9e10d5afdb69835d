package dev.weir.checkpoint.internal.log;

import java.io.Serializable;

/**
 * How far the rolling snapshot has come at one commit.
 *
 * <p>A snapshot is written a few key groups at a time: for those groups, a commit holds an image of
 * all keys instead of the changed ones. It counts once every group has had its turn.
 *
 * @param base the commit that started the newest whole snapshot; nothing older is needed
 * @param start the commit that started the newest snapshot, whole or not
 * @param turnsBefore how many groups had had their turn before this commit
 * @param turnsAfter how many have had it with this commit
 */
public record Snapshot(long base, long start, int turnsBefore, int turnsAfter)
    implements Serializable {
  /** State is divided into this many groups by the hash of its keys. It never changes. */
  public static final int KEY_GROUPS = 128;

  /** Returns the snapshot of the first commit, which has no state and so is whole. */
  public static Snapshot first(long sequence) {
    return new Snapshot(sequence, sequence, 0, KEY_GROUPS);
  }

  public boolean isWhole() {
    return turnsAfter == KEY_GROUPS;
  }

  public boolean hasImages() {
    return turnsBefore < turnsAfter;
  }

  public boolean hasImageOf(int group) {
    // Reversed bits spread any run of turns evenly over the shards.
    int turn = Integer.reverse(group) >>> Integer.numberOfLeadingZeros(KEY_GROUPS - 1);
    return turnsBefore <= turn && turn < turnsAfter;
  }

  /** Returns the snapshot of the next commit if that holds no images. */
  public Snapshot paused() {
    return new Snapshot(base, start, turnsAfter, turnsAfter);
  }

  /**
   * Returns the snapshot of a next commit that holds images, starting over if this one is whole.
   */
  public Snapshot advanced(long sequence, int groups) {
    long started = isWhole() ? sequence : start;
    int before = isWhole() ? 0 : turnsAfter;
    int after = Math.min(KEY_GROUPS, before + groups);
    return new Snapshot(after == KEY_GROUPS ? started : base, started, before, after);
  }
}
