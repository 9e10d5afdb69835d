package dev.weir.batch.internal.plan;

import java.io.Serializable;

/**
 * The buckets from {@code first} up to but not including {@code end}. A shuffle has more buckets
 * than readers, so that a reader works on a cache-sized part of its keys at a time.
 */
public record BucketRange(int first, int end) implements Serializable {
  public static BucketRange of(int partition, int partitions, int buckets) {
    return new BucketRange(
        partition * buckets / partitions, (partition + 1) * buckets / partitions);
  }

  public boolean contains(int bucket) {
    return first <= bucket && bucket < end;
  }
}
