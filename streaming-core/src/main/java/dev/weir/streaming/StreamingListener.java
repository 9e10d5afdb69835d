package dev.weir.streaming;

/**
 * Hears how a job is getting on. It is called on one thread at a time, and should return quickly.
 */
@FunctionalInterface
public interface StreamingListener {
  /** Called once a batch is committed and every sink has it. */
  void onBatchCompleted(BatchInfo batch);
}
