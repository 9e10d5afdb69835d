package dev.weir.checkpoint.internal.log;

import dev.weir.batch.WeirException;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import dev.weir.checkpoint.internal.store.DamagedCheckpointException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The bytes of a {@link Commit}: a format version, its fields in order, and a checksum. */
final class CommitCodec {
  private static final int FORMAT_VERSION = 1;

  private CommitCodec() {}

  static byte[] encode(Commit commit) {
    ByteOutput out = new ByteOutput().writeByte(FORMAT_VERSION);
    out.writeString(commit.jobId()).writeVarLong(commit.sequence()).writeLong(commit.tag());
    out.writeVarLong(commit.batch())
        .writeLong(commit.batchTimeMillis())
        .writeLong(commit.writtenAtMillis());
    writeAll(
        commit.positions().entrySet(),
        out,
        at -> out.writeString(at.getKey()).writeString(at.getValue()));
    writeAll(commit.ranges(), out, range -> write(range, out));
    Snapshot snapshot = commit.snapshot();
    out.writeVarLong(snapshot.base()).writeVarLong(snapshot.start());
    out.writeVarLong(snapshot.turnsBefore()).writeVarLong(snapshot.turnsAfter());
    writeAll(commit.states(), out, state -> write(state, out));
    writeAll(commit.outputs(), out, output -> write(output, out));
    out.writeVarLong(commit.totalBytes()).writeVarLong(commit.totalBytesAtSnapshot());
    return out.writeLong(Blob.checksum(out.array(), out.size())).toByteArray();
  }

  static Commit decode(byte[] bytes, String name, String location) {
    int length = bytes.length - Long.BYTES;
    if (length < 1
        || new ByteInput(bytes, length, Long.BYTES).readLong() != Blob.checksum(bytes, length)) {
      throw new DamagedCheckpointException(location, name + " has changed", null);
    }
    ByteInput in = new ByteInput(bytes, 0, length);
    int version = in.readByte();
    if (version != FORMAT_VERSION) {
      throw new WeirException(
          "The checkpoint %s has format %d, and this Weir reads format %d. Run it with a newer Weir."
              .formatted(location, version, FORMAT_VERSION));
    }
    return new Commit(
        in.readString(),
        in.readVarLong(),
        in.readLong(),
        in.readVarLong(),
        in.readLong(),
        in.readLong(),
        readPositions(in),
        readAll(in, () -> readRange(in)),
        new Snapshot(in.readVarLong(), in.readVarLong(), in.readVarInt(), in.readVarInt()),
        readAll(
            in,
            () ->
                new Commit.State(
                    in.readString(), in.readString(), in.readVarLong(), readBlobs(in))),
        readAll(in, () -> readOutput(in)),
        in.readVarLong(),
        in.readVarLong());
  }

  private static Map<String, String> readPositions(ByteInput in) {
    Map<String, String> positions = new TreeMap<>();
    for (int left = in.readVarInt(); left > 0; left--) {
      positions.put(in.readString(), in.readString());
    }
    return positions;
  }

  private static void write(Commit.Range range, ByteOutput out) {
    out.writeString(range.partition()).writeString(range.from()).writeString(range.to());
    out.writeVarLong(range.records()).writeVarLong(range.bytes());
  }

  private static Commit.Range readRange(ByteInput in) {
    return new Commit.Range(
        in.readString(), in.readString(), in.readString(), in.readVarLong(), in.readVarLong());
  }

  private static void write(Commit.State state, ByteOutput out) {
    out.writeString(state.name()).writeString(state.shape()).writeVarLong(state.memoryBytes());
    writeBlobs(state.blobs(), out);
  }

  private static void write(Commit.Output output, ByteOutput out) {
    Commit.Mark mark = output.published();
    out.writeString(output.sink())
        .writeVarLong(output.slot())
        .writeByte(output.exactlyOnce() ? 1 : 0);
    out.writeVarLong(mark.sequence()).writeLong(mark.tag()).writeVarLong(mark.records());
    writeBlobs(output.blobs(), out.writeByte(output.owed() ? 1 : 0));
    out.writeString(output.held());
  }

  private static Commit.Output readOutput(ByteInput in) {
    return new Commit.Output(
        in.readString(),
        in.readVarInt(),
        in.readByte() == 1,
        new Commit.Mark(in.readVarLong(), in.readLong(), in.readVarLong()),
        in.readByte() == 1,
        readBlobs(in),
        in.readString());
  }

  private static void writeBlobs(List<Blob> blobs, ByteOutput out) {
    writeAll(
        blobs,
        out,
        blob ->
            out.writeString(blob.name())
                .writeVarLong(blob.bytes())
                .writeVarLong(blob.records())
                .writeVarLong(Integer.toUnsignedLong(blob.checksum())));
  }

  private static List<Blob> readBlobs(ByteInput in) {
    return readAll(
        in,
        () -> new Blob(in.readString(), in.readVarInt(), in.readVarInt(), (int) in.readVarLong()));
  }

  private static <T> void writeAll(Collection<T> items, ByteOutput out, Consumer<T> writer) {
    out.writeVarLong(items.size());
    items.forEach(writer);
  }

  private static <T> List<T> readAll(ByteInput in, Supplier<T> reader) {
    List<T> items = new ArrayList<>();
    for (int left = in.readVarInt(); left > 0; left--) {
      items.add(reader.get());
    }
    return items;
  }
}
