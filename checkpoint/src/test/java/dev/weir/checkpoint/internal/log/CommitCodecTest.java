package dev.weir.checkpoint.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.io.ByteOutput;
import dev.weir.checkpoint.internal.store.DamagedCheckpointException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CommitCodecTest {
  private static final List<Blob> BLOBS =
      List.of(new Blob("a", 0, 1, Integer.MIN_VALUE), new Blob("b", Integer.MAX_VALUE, 300, -1));

  /** No two neighbouring fields are equal, so that swapping them shows. */
  private static final Commit FULL =
      new Commit(
          "job",
          Long.MAX_VALUE,
          -2,
          3,
          Long.MIN_VALUE,
          -5,
          Map.of("größe/0", "", "topic/1", "17"),
          List.of(new Commit.Range("topic/1", "17", "19", 2, 1L << 40)),
          new Snapshot(6, 7, 8, 128),
          List.of(new Commit.State("words", "running count", 9, BLOBS)),
          List.of(
              new Commit.Output("out", 1, true, new Commit.Mark(10, -11, 12), false, BLOBS, "note"),
              new Commit.Output("", 0, false, new Commit.Mark(0, 0, 0), true, List.of(), "")),
          14,
          13);

  private static Commit decode(byte[] bytes) {
    return CommitCodec.decode(bytes, "commit/7", "state");
  }

  @Test
  void everyFieldComesBack() {
    assertThat(decode(CommitCodec.encode(FULL))).isEqualTo(FULL);
  }

  @Test
  void anyFlippedBitIsDamage() {
    byte[] whole = CommitCodec.encode(FULL);
    for (int bit = 0; bit < whole.length * 8; bit++) {
      byte[] bytes = whole.clone();
      bytes[bit / 8] ^= (byte) (1 << (bit % 8));
      assertThatThrownBy(() -> decode(bytes), "bit %d", bit)
          .hasMessageContaining("The checkpoint state is damaged: commit/7 has changed");
    }
  }

  @Test
  void anyOtherLengthIsDamage() {
    byte[] whole = CommitCodec.encode(FULL);
    for (int length = 0; length < whole.length + 10; length++) {
      byte[] bytes = Arrays.copyOf(whole, length);
      if (length != whole.length) {
        assertThatThrownBy(() -> decode(bytes), "%d bytes", length)
            .isInstanceOf(DamagedCheckpointException.class);
      }
    }
  }

  @Test
  void aNewerFormatIsRefusedButNotCalledDamage() {
    ByteOutput out = new ByteOutput().writeByte(2);
    byte[] bytes = out.writeLong(Blob.checksum(out.array(), out.size())).toByteArray();

    assertThatThrownBy(() -> decode(bytes)).hasMessageContainingAll("format 2", "newer Weir");
  }
}
