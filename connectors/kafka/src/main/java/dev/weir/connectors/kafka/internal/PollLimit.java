package dev.weir.connectors.kafka.internal;

import java.nio.ByteBuffer;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/**
 * Hands values through uncopied, and ends a poll that is about to fill the heap.
 *
 * <p>The client's own limits count records and compressed bytes, so large records that pack well
 * pass them all. When a deserializer throws, the client returns the records that it has so far, and
 * offers the refused one again in the next poll.
 */
final class PollLimit extends ByteBufferDeserializer {
  private final long bytesMax;
  private long bytes;

  PollLimit(long bytesMax) {
    this.bytesMax = bytesMax;
  }

  void startPoll() {
    bytes = 0;
  }

  @Override
  public ByteBuffer deserialize(String topic, Headers headers, ByteBuffer value) {
    if (bytes > bytesMax) {
      throw new SerializationException("This poll is full");
    }
    bytes += value.remaining();
    return value;
  }

  /** The client logs this as an error whenever a poll is ended. */
  @Override
  public String toString() {
    return "Weir ends a poll at " + bytesMax + " bytes, and loses nothing by it";
  }
}
