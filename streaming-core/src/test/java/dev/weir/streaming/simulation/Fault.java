package dev.weir.streaming.simulation;

/** What becomes of one call. With any but {@link #NONE}, the caller sees the same failure. */
enum Fault {
  NONE,
  /** The call has no effect. */
  REQUEST_LOST,
  /** The call has its effect. */
  REPLY_LOST,
  /** The call stays under way, and has its effect at the last moment that fencing allows. */
  DELAYED
}
