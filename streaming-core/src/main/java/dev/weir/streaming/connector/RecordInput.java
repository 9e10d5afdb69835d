package dev.weir.streaming.connector;

/** Takes the raw records of a split, and runs each through the job. */
public interface RecordInput {
  /** Takes one record. Its bytes must never change afterwards. */
  void accept(byte[] bytes, int offset, int length);
}
