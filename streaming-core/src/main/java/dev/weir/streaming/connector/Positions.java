package dev.weir.streaming.connector;

import org.jspecify.annotations.Nullable;

/** Where a job stands in its source partitions. */
@FunctionalInterface
public interface Positions {
  /** Returns the position in a partition, or null if the job has not met it. */
  @Nullable String of(String partition);
}
