package dev.weir.streaming.simulation;

/** When the commit thread gets to run a delivery. */
enum CommitTiming {
  /** Before the next batch starts. */
  AT_ONCE,
  /** Only when someone waits for it, so the next batch computes first. */
  WHEN_AWAITED,
  /** Between any two steps of the next batch. */
  AT_RANDOM
}
