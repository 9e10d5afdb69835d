package dev.weir.batch.internal.aggregate;

import dev.weir.batch.function.ToLongFunction;
import dev.weir.batch.internal.codec.Values;
import dev.weir.batch.internal.step.CallSite;
import dev.weir.batch.internal.step.Specializer;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import java.util.Arrays;

/** The accumulators of a {@link LongFold}. A template for {@link Specializer}. */
final class LongAccumulators<T> implements Accumulators<T, Long> {
  private final ToLongFunction<T> number;
  private final LongFold.Operation operation;
  private final CallSite site;
  private final long[] staged = new long[256];
  private long[] values = new long[8];

  LongAccumulators(ToLongFunction<T> number, LongFold.Operation operation, CallSite site) {
    this.number = number;
    this.operation = operation;
    this.site = site;
  }

  @Override
  public void reset(int id) {
    if (id == values.length) {
      values = Arrays.copyOf(values, 2 * id);
    }
    values[id] = operation.neutral;
  }

  @Override
  public void clear() {
    values = new long[8];
  }

  @Override
  public int stagedMax() {
    return staged.length;
  }

  @Override
  public void stage(int place, T record) {
    try {
      staged[place] = number.call(record);
    } catch (Exception e) {
      throw site.failure(e);
    }
  }

  @Override
  public void addStaged(int[] ids, int count) {
    try {
      for (int i = 0; i < count; i++) {
        values[ids[i]] = operation.apply(values[ids[i]], staged[i]);
      }
    } catch (ArithmeticException e) {
      throw site.failure(e);
    }
  }

  @Override
  public void write(int id, ByteOutput out) {
    Values.writeLong(values[id], out);
  }

  @Override
  public void merge(int id, ByteInput in) {
    try {
      values[id] = operation.apply(values[id], Values.readLong(in));
    } catch (ArithmeticException e) {
      throw site.failure(e);
    }
  }

  @Override
  public Long result(int id) {
    return values[id];
  }

  @Override
  public long memoryBytes() {
    return 8L * values.length;
  }
}
