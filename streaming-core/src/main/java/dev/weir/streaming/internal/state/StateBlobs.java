package dev.weir.streaming.internal.state;

import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import dev.weir.checkpoint.internal.log.Blob;
import dev.weir.checkpoint.internal.log.BlobWriter;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * Writes one shard's rows for one batch. A blob is a run of sections: a group, then a field of
 * rows.
 */
final class StateBlobs implements KeyGroup.RowWriter {
  private static final int NO_SECTION = -1;

  private final BlobWriter blobs;
  private int group;
  private int section = NO_SECTION;

  StateBlobs(BlobWriter blobs) {
    this.blobs = blobs;
  }

  static void read(byte[] blob, ObjIntConsumer<ByteInput> sections) {
    for (ByteInput in = new ByteInput(blob); in.remaining() > 0; ) {
      int group = in.readVarInt();
      sections.accept(in.readField(), group);
    }
  }

  void startGroup(int next) {
    endSection();
    group = next;
  }

  @Override
  public ByteOutput nextRow() {
    if (blobs.isFull()) {
      endSection();
    }
    ByteOutput out = blobs.nextRecord();
    if (section == NO_SECTION) {
      section = out.writeVarLong(group).beginField();
    }
    return out;
  }

  private void endSection() {
    if (section != NO_SECTION) {
      blobs.current().endField(section);
      section = NO_SECTION;
    }
  }

  List<Blob> finish() {
    endSection();
    return blobs.finish();
  }
}
