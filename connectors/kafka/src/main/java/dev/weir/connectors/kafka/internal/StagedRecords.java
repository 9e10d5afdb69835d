package dev.weir.connectors.kafka.internal;

import dev.weir.batch.function.Function;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import dev.weir.streaming.connector.OutputFormat;
import java.util.Arrays;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * How a record waits in the checkpoint: a byte of flags, a field with the key if it has one, and
 * then the value. Later releases must still read this.
 */
public record StagedRecords<T>(@Nullable Function<? super T, ?> key, OutputFormat<T> value)
    implements OutputFormat<T> {
  private static final int HAS_KEY = 1;

  @Override
  public void write(T record, ByteOutput out) throws Exception {
    Object keyValue = key == null ? null : key.call(record);
    out.writeByte(keyValue == null ? 0 : HAS_KEY);
    if (keyValue instanceof byte[] bytes) {
      out.writeField(bytes, 0, bytes.length);
    } else if (keyValue != null) {
      int field = out.beginField();
      out.print(keyValue).endField(field);
    }
    value.write(record, out);
  }

  static ProducerRecord<byte[], byte[]> read(ByteInput staged, String topic) {
    byte[] key = (staged.readByte() & HAS_KEY) == 0 ? null : staged.readBytes();
    int start = staged.position();
    return new ProducerRecord<>(
        topic, key, Arrays.copyOfRange(staged.array(), start, start + staged.remaining()));
  }
}
