package dev.weir.streaming.internal.publish;

import dev.weir.batch.io.ByteInput;
import dev.weir.streaming.connector.Sink;
import dev.weir.streaming.connector.SinkWriter;
import dev.weir.streaming.connector.WriterId;
import java.io.IOException;
import java.util.List;

/**
 * A sink that keeps staged output itself, out of sight, so that the output is written once and not
 * to the checkpoint as well. It gathers many batches and publishes them together.
 */
public interface HoldingSink<T> extends Sink<T> {
  @Override
  Writer open(WriterId id) throws IOException;

  /**
   * What a sink holds after a batch.
   *
   * @param note goes into the commit; empty if nothing is held
   * @param sealed whether all that is held is to be published with this commit's marker
   */
  record Held(String note, boolean sealed) {}

  /**
   * Its {@code publish} gets no records: it makes sealed output visible. Its failures end the job.
   */
  interface Writer extends SinkWriter {
    /** Takes over what the last commit's note describes; returns false if that is gone. */
    boolean resume(String note, long nextSequence) throws IOException;

    /** Adds to what is held, for the commit with this sequence. */
    void hold(List<ByteInput> records, long sequence, long nowMillis) throws IOException;

    /** Makes what is held durable, before the commit with this sequence. */
    Held prepare(long sequence, long nowMillis, boolean closing) throws IOException;

    /** Returns whether what is held has waited long enough. */
    boolean isDue(long nowMillis);

    /** Deletes what earlier runs left behind and the commit with this sequence does not need. */
    void sweep(long sequence) throws IOException;
  }
}
