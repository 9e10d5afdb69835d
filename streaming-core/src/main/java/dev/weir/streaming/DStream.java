package dev.weir.streaming;

import static java.util.Objects.requireNonNull;

import dev.weir.batch.function.FlatMapFunction;
import dev.weir.batch.function.Function;
import dev.weir.batch.function.MultiMapFunction;
import dev.weir.batch.internal.step.CallSite;
import dev.weir.batch.internal.step.Step;
import dev.weir.streaming.connector.Sink;
import dev.weir.streaming.internal.graph.Output;
import dev.weir.streaming.internal.graph.StepStream;
import dev.weir.streaming.internal.graph.StreamNode;

/**
 * A stream of records, cut into micro-batches. Each method returns a new stream; nothing runs until
 * the {@link StreamingContext} starts.
 *
 * <p>Functions are called from several threads, and again if a task is retried. Whatever they
 * return, each batch reaches each sink once.
 */
public class DStream<T> {
  final StreamingContext context;
  final StreamNode<T> node;

  DStream(StreamingContext context, StreamNode<T> node) {
    this.context = context;
    this.node = node;
  }

  /** Returns the context that runs this stream. */
  public StreamingContext context() {
    return context;
  }

  /** Turns each record into another. */
  public <R> DStream<R> map(Function<? super T, ? extends R> function) {
    return then(Step.map(function, CallSite.here("map")));
  }

  /** Keeps the records for which {@code test} is true. */
  public DStream<T> filter(Function<? super T, Boolean> test) {
    return then(Step.filter(test, CallSite.here("filter")));
  }

  /** Turns each record into the records that {@code function} returns. */
  public <R> DStream<R> flatMap(FlatMapFunction<? super T, R> function) {
    return then(Step.flatMap(function, CallSite.here("flatMap")));
  }

  /**
   * Turns each record into the records that {@code function} pushes; faster than {@link #flatMap}.
   */
  public <R> DStream<R> mapMulti(MultiMapFunction<? super T, R> function) {
    return then(Step.mapMulti(function, CallSite.here("mapMulti")));
  }

  private <R> DStream<R> then(Step<T, R> step) {
    return new DStream<>(context, new StepStream<>(node, step));
  }

  /**
   * Groups the records by a key. Keys with equal content are one key; they may be strings, {@link
   * Text}, boxed primitives, byte arrays, null, or pairs and lists of these.
   */
  public <K> KeyedStream<K, T> keyBy(Function<? super T, ? extends K> key) {
    return new KeyedStream<>(this, requireNonNull(key, "key"), CallSite.here("keyBy"));
  }

  /** Writes each record to a sink. A stream may have several. */
  public void writeTo(Sink<? super T> sink) {
    context.graph().add(new Output<>(node, sink, CallSite.here("writeTo")));
  }

  /**
   * Names a source or a stateful operator. A checkpoint finds state and positions by name, so keep
   * the name once the job has run. It is needed only to tell two of one kind apart.
   *
   * @param name letters, digits, dots, dashes and underscores
   * @return this stream
   */
  public DStream<T> named(String name) {
    context.graph().name(node, name);
    return this;
  }
}
