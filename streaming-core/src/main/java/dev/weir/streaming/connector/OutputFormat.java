package dev.weir.streaming.connector;

import dev.weir.batch.io.ByteOutput;
import java.io.Serializable;

/** Turns a value into the bytes of one record. Called from several threads at once. */
@FunctionalInterface
public interface OutputFormat<T> extends Serializable {
  /** Appends one record to {@code out}, with no line end. */
  void write(T value, ByteOutput out) throws Exception;
}
