package dev.weir.streaming.internal.setup;

import dev.weir.streaming.BadRecordPolicy;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A job's settings, as {@code StreamingContext.Builder} documents and checks them. */
public record Settings(
    long intervalMillis,
    @Nullable Path checkpoint,
    int threads,
    long memoryBytes,
    long maxBatchBytes,
    long retainMillis,
    long retainBytes,
    Charset encoding,
    BadRecordPolicy badRecords,
    boolean untilEnd,
    boolean waitForLock,
    Set<String> droppedOutputs) {

  /**
   * Returns the size of one of the few large buffers that a job has beside its tables and pages.
   */
  public long bufferBytes() {
    return Math.min(32 << 20, memoryBytes / 8);
  }

  /**
   * Returns the unit in which disk use grows and shrinks, which is small beside what is retained.
   */
  public long diskStepBytes() {
    return Math.max(64 << 10, retainBytes / 16);
  }
}
