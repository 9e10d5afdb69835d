package dev.weir.streaming.internal.graph;

import dev.weir.batch.internal.step.CallSite;
import dev.weir.streaming.connector.Sink;

/** A stream and one of its sinks. */
public record Output<T>(StreamNode<T> stream, Sink<? super T> sink, CallSite site) {}
