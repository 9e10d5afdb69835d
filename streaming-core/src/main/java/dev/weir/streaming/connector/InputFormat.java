package dev.weir.streaming.connector;

import java.io.Serializable;

/** Turns the bytes of one record into a value. Called from several threads at once. */
@FunctionalInterface
public interface InputFormat<T> extends Serializable {
  /**
   * Reads one record, in which any text is UTF-8. The bytes never change, so the value may view
   * them.
   *
   * @throws Exception if the record is bad; the job's bad-record policy decides what follows
   */
  T read(byte[] bytes, int offset, int length) throws Exception;
}
