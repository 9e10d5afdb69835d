package dev.weir.streaming.internal.publish;

import dev.weir.batch.io.ByteInput;
import dev.weir.checkpoint.internal.log.Blob;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The staged records of one commit for one sink, handed out in parts that fit a transaction. */
final class OwedRecords {
  /** Records to publish, and how many of the commit's records are dealt with once they are out. */
  record Part(List<ByteInput> records, long end) {}

  private final List<Blob> blobs;
  private final Delivery job;
  private final Set<Long> leftOut = new HashSet<>();
  private long partStart;

  OwedRecords(List<Blob> blobs, Delivery job) {
    this.blobs = blobs;
    this.job = job;
  }

  /** Returns the part after the first {@code done} records. A record that is left out ends it. */
  Part after(long done) {
    partStart = done;
    List<ByteInput> records = new ArrayList<>();
    long bytesLeft = job.environment().publishBytes(job.settings());
    long index = 0;
    for (Blob blob : blobs) {
      if (index + blob.records() <= done) {
        index += blob.records();
        continue;
      }
      for (ByteInput record : Stager.records(blob.read(job.store()))) {
        if (index >= done) {
          if (bytesLeft <= 0) {
            return new Part(records, index);
          }
          if (!leftOut.isEmpty() && leftOut.contains(index)) {
            return new Part(records, index + 1);
          }
          records.add(record);
          bytesLeft -= record.remaining() + 1L;
        }
        index++;
      }
    }
    return new Part(records, index);
  }

  /** Leaves a record of the latest part out of all later ones. */
  void leaveOut(int indexInPart) {
    leftOut.add(partStart + indexInPart);
  }
}
