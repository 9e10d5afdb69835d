package dev.weir.checkpoint.internal.log;

import dev.weir.batch.io.ByteOutput;
import dev.weir.checkpoint.internal.store.BlobStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Gathers the records that one attempt writes for one commit into blobs, and stores them. */
public final class BlobWriter {
  /** Blobs are cut at about this size, so that none strains memory. */
  private static final int TARGET_BYTES = 500 << 10;

  private final BlobStore store;
  private final IntFunction<String> names;
  private final ByteOutput out = new ByteOutput();
  private final List<Blob> blobs = new ArrayList<>();
  private int records;

  /** Makes a writer; {@code writer} tells it from the attempt's other writers of this kind. */
  public BlobWriter(BlobStore store, String kind, long sequence, long attempt, int writer) {
    this.store = store;
    this.names = index -> Names.blob(kind, sequence, attempt, writer, index);
  }

  /** Returns whether the next record will start a new blob. */
  public boolean isFull() {
    return out.size() >= TARGET_BYTES;
  }

  /** Returns where to write one whole record. */
  public ByteOutput nextRecord() {
    if (isFull()) {
      flush();
    }
    records++;
    return out;
  }

  /** Returns the blob that is being written. */
  public ByteOutput current() {
    return out;
  }

  private void flush() {
    byte[] content = out.toByteArray();
    String name = names.apply(blobs.size());
    store.put(name, content);
    blobs.add(new Blob(name, content.length, records, Blob.checksum(content, content.length)));
    out.truncate(0);
    records = 0;
  }

  public List<Blob> finish() {
    if (records > 0) {
      flush();
    }
    return List.copyOf(blobs);
  }
}
