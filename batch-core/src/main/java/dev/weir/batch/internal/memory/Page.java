package dev.weir.batch.internal.memory;

/** Immutable bytes, in memory or spilled. Whoever stored a page frees it, once. */
public interface Page {
  /** Returns the bytes, which the caller must not change. */
  byte[] bytes();

  void free();
}
