package dev.weir.batch;

import java.io.Serializable;

/**
 * A way to fold many records into one result, made by {@link Aggregators}.
 *
 * @param <T> the records
 * @param <R> the result
 */
@SuppressWarnings("UnusedTypeParameter") // they tie the records of a stream to its results
public interface Aggregator<T, R> extends Serializable {}
