package dev.weir.streaming;

/** What to do with a record that cannot be read, or that a sink will not take. */
public enum BadRecordPolicy {
  /** Stops the job, naming the place and the cause. The next run meets the record again. */
  FAIL,

  /** Leaves the record out, with a warning. */
  SKIP
}
