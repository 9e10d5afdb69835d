package dev.weir.streaming.internal.publish;

import dev.weir.batch.internal.plan.Drain;
import dev.weir.batch.internal.plan.TaskContext;
import dev.weir.batch.internal.step.CallSite;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import dev.weir.checkpoint.internal.log.Blob;
import dev.weir.checkpoint.internal.log.BlobWriter;
import dev.weir.checkpoint.internal.log.Names;
import dev.weir.checkpoint.internal.store.BlobStore;
import dev.weir.streaming.connector.OutputFormat;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The end of a task's chain: it encodes each record for the stream's sinks, and stores the bytes.
 */
public final class Stager<T> implements Drain<T> {
  /** Where one sink's records are staged, and how. */
  public record Target<T>(
      String sink, OutputFormat<? super T> format, CallSite site, BlobStore store)
      implements Serializable {}

  /** What one task staged for one sink. A blob is a run of fields, one for each record. */
  public record Staged(String sink, List<Blob> blobs) implements Serializable {}

  private final List<Target<T>> targets;
  private final List<BlobWriter> writers = new ArrayList<>();
  private final TaskContext task;

  public Stager(List<Target<T>> targets, long sequence, TaskContext task) {
    this.targets = targets;
    this.task = task;
    for (Target<T> target : targets) {
      writers.add(
          new BlobWriter(target.store, Names.OUTPUT, sequence, task.attempt(), writers.size()));
    }
  }

  static List<ByteInput> records(byte[] blob) {
    List<ByteInput> records = new ArrayList<>();
    for (ByteInput in = new ByteInput(blob); in.remaining() > 0; ) {
      records.add(in.readField());
    }
    return records;
  }

  @Override
  public Consumer<T> input() {
    return this::stage;
  }

  private void stage(T record) {
    for (int i = 0; i < targets.size(); i++) {
      Target<T> target = targets.get(i);
      ByteOutput out = writers.get(i).nextRecord();
      int field = out.beginField();
      try {
        target.format.write(record, out);
      } catch (Exception e) {
        throw target.site.failure(e);
      }
      out.endField(field);
    }
  }

  @Override
  public void finish() {
    for (int i = 0; i < targets.size(); i++) {
      task.report(new Staged(targets.get(i).sink, writers.get(i).finish()));
    }
  }
}
