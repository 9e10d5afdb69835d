package dev.weir.batch.internal.aggregate;

import dev.weir.batch.function.ToLongFunction;
import dev.weir.batch.internal.step.CallSite;
import dev.weir.batch.internal.step.Specializer;

/** Folds one whole number from each record. */
public record LongFold<T>(
    String shape, Operation operation, ToLongFunction<? super T> number, CallSite site)
    implements Fold<T, Long> {

  /** An associative operation and its neutral element. */
  public enum Operation {
    SUM(0) {
      @Override
      long apply(long a, long b) {
        return Math.addExact(a, b);
      }
    },
    MIN(Long.MAX_VALUE) {
      @Override
      long apply(long a, long b) {
        return Math.min(a, b);
      }
    },
    MAX(Long.MIN_VALUE) {
      @Override
      long apply(long a, long b) {
        return Math.max(a, b);
      }
    };

    final long neutral;

    Operation(long neutral) {
      this.neutral = neutral;
    }

    abstract long apply(long a, long b);
  }

  @Override
  public Accumulators<T, Long> newAccumulators() {
    return Specializer.create(LongAccumulators.class, number, operation, site);
  }
}
