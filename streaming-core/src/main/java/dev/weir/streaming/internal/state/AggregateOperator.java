package dev.weir.streaming.internal.state;

import dev.weir.batch.Pair;
import dev.weir.batch.function.Function;
import dev.weir.batch.internal.aggregate.Fold;
import dev.weir.batch.internal.aggregate.KeyedAccumulators;
import dev.weir.batch.internal.plan.Dependency;
import dev.weir.batch.internal.plan.Node;
import dev.weir.batch.internal.shuffle.Shuffles;
import dev.weir.batch.internal.step.CallSite;
import dev.weir.batch.io.ByteInput;
import java.util.BitSet;
import java.util.function.Consumer;

/** A running aggregate for each key. */
public record AggregateOperator<T, K, R>(
    Function<? super T, ? extends K> key, Fold<? super T, R> fold, CallSite keySite)
    implements StatefulOperator<T, Pair<K, R>> {

  @Override
  public String kind() {
    return "aggregate";
  }

  @Override
  public String shape() {
    return "running " + fold.shape();
  }

  @Override
  public Dependency.Wide shuffle(Node<T> input, int keyGroups) {
    return Shuffles.combining(input, key, fold, keySite, keyGroups);
  }

  @Override
  public KeyGroup<Pair<K, R>> newGroup() {
    return new Group<>(new KeyedAccumulators<>(fold));
  }

  private record Group<K, R>(KeyedAccumulators<?, R> totals, BitSet changed)
      implements KeyGroup<Pair<K, R>> {
    Group(KeyedAccumulators<?, R> totals) {
      this(totals, new BitSet());
    }

    @Override
    public void update(ByteInput page) {
      while (page.remaining() > 0) {
        changed.set(totals.mergeRow(page));
      }
    }

    @Override
    public void emitChanges(long batchTimeMillis, Consumer<? super Pair<K, R>> out) {
      for (int id = changed.nextSetBit(0); id >= 0; id = changed.nextSetBit(id + 1)) {
        out.accept(totals.result(id));
      }
    }

    @Override
    public void save(boolean image, RowWriter rows) {
      if (image) {
        changed.set(0, totals.size());
      }
      for (int id = changed.nextSetBit(0); id >= 0; id = changed.nextSetBit(id + 1)) {
        totals.writeRow(id, rows.nextRow());
      }
      changed.clear();
    }

    @Override
    public void load(ByteInput rows) {
      while (rows.remaining() > 0) {
        totals.replaceRow(rows);
      }
    }

    @Override
    public void emitAll(Consumer<? super Pair<K, R>> out) {
      for (int id = 0; id < totals.size(); id++) {
        out.accept(totals.result(id));
      }
    }

    @Override
    public long memoryBytes() {
      return totals.memoryBytes();
    }
  }
}
