package dev.weir.streaming.connector;

import dev.weir.batch.WeirException;
import dev.weir.batch.io.ByteInput;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** An open {@link Sink}, used by one thread at a time. After any exception it is closed. */
public interface SinkWriter extends Closeable {
  /**
   * Returns the marker that was last published under this writer's id, if the sink still has it.
   */
  Optional<Marker> marker() throws IOException;

  /**
   * Makes the records and the marker visible, all or nothing. There may be no records.
   *
   * @throws RejectedRecordException if nothing was published because of one record
   * @throws IOException if the outcome is unknown; the job waits, reconnects and reads the marker
   * @throws WeirException if waiting will not help
   */
  void publish(List<ByteInput> records, Marker marker) throws IOException;

  @Override
  default void close() throws IOException {}
}
