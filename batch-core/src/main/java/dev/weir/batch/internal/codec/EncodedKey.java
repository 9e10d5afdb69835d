package dev.weir.batch.internal.codec;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.weir.batch.Text;
import dev.weir.batch.internal.bytes.TextBytes;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A reusable view of one key in its canonical form: a {@link Text} is its own bytes, so that it
 * needs no copy, and any other key is as {@link Values} writes it.
 *
 * <p>Checkpoints depend on this form and on {@link #bucket}; neither may change.
 */
public final class EncodedKey {
  private static final Hasher64 PLACEMENT = Hashing.xxh3_64();

  private final ByteOutput scratch = new ByteOutput();
  byte[] bytes = scratch.array();
  int offset;
  int length;

  public void encode(@Nullable Object key) {
    if (key instanceof Text text) {
      view(TextBytes.array(text), TextBytes.offset(text), text.byteLength());
    } else {
      scratch.truncate(0);
      Values.write(key, scratch);
      view(scratch.array(), 0, scratch.size());
    }
  }

  public @Nullable Object decode() {
    return isText()
        ? TextBytes.wrap(Arrays.copyOfRange(bytes, offset, offset + length))
        : Values.read(new ByteInput(bytes, offset, length));
  }

  private boolean isText() {
    return length == 0 || !Values.isTag(bytes[offset]);
  }

  public void readFrom(ByteInput in) {
    int size = in.readVarInt();
    view(in.array(), in.skip(size), size);
  }

  public void writeTo(ByteOutput out) {
    out.writeField(bytes, offset, length);
  }

  /** Returns which of {@code buckets} equal ranges of the hash holds this key. */
  public int bucket(int buckets) {
    return (int) (((PLACEMENT.hashBytesToLong(bytes, offset, length) >>> 32) * buckets) >>> 32);
  }

  void view(byte[] array, int start, int size) {
    bytes = array;
    offset = start;
    length = size;
  }

  void viewPacked(long low, long high, int size) {
    scratch.truncate(0);
    view(scratch.writeLong(low).writeLong(high).array(), 0, size);
  }
}
