package dev.weir.batch;

import dev.weir.batch.function.ToLongFunction;
import dev.weir.batch.internal.aggregate.LongFold;
import dev.weir.batch.internal.step.CallSite;

/** The built-in aggregates. They keep their numbers in primitive arrays, with no object per key. */
public final class Aggregators {
  private Aggregators() {}

  /** Counts the records. */
  public static <T> Aggregator<T, Long> count() {
    return new LongFold<>("count", LongFold.Operation.SUM, record -> 1, CallSite.here("count"));
  }

  /** Adds up a number from each record. A sum that overflows {@code long} fails the job. */
  public static <T> Aggregator<T, Long> sum(ToLongFunction<? super T> number) {
    return new LongFold<>("sum", LongFold.Operation.SUM, number, CallSite.here("sum"));
  }

  /** Keeps the least number of any record. */
  public static <T> Aggregator<T, Long> min(ToLongFunction<? super T> number) {
    return new LongFold<>("min", LongFold.Operation.MIN, number, CallSite.here("min"));
  }

  /** Keeps the greatest number of any record. */
  public static <T> Aggregator<T, Long> max(ToLongFunction<? super T> number) {
    return new LongFold<>("max", LongFold.Operation.MAX, number, CallSite.here("max"));
  }
}
