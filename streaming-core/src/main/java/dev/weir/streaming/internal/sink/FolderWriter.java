package dev.weir.streaming.internal.sink;

import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import dev.weir.batch.io.FolderStorage;
import dev.weir.batch.io.StoredFile;
import dev.weir.streaming.connector.Marker;
import dev.weir.streaming.internal.publish.HoldingSink;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Appends batches to a hidden file, and renames it once a commit has sealed it.
 *
 * <p>A folder cannot fence an earlier writer, so nothing that one may still do can matter: this
 * writer never appends to a file that it did not make, and never deletes a file from a later
 * commit.
 */
final class FolderWriter implements HoldingSink.Writer {
  private static final int COPY_BYTES = 1 << 20;

  /**
   * A hidden file as a commit records it.
   *
   * @param length how much of it is committed
   * @param sealedAt the commit that sealed it, or 0
   * @param index its place among the part files, once it is sealed
   */
  private record Note(String file, long length, long sealedAt, long index) {
    static Note parse(String note) {
      String[] fields = note.split(" ", -1);
      return new Note(
          fields[0],
          Long.parseLong(fields[1]),
          Long.parseLong(fields[2]),
          Long.parseLong(fields[3]));
    }

    String format() {
      return file + " " + length + " " + sealedAt + " " + index;
    }
  }

  private final FolderSink<?> sink;
  private final FolderStorage storage;
  private final FolderNames names;
  private long lastIndex;
  private @Nullable String markerFile;

  private FolderStorage.@Nullable GrowingFile growing;
  private String growingName = "";
  private long growingLength;
  private long growingSinceMillis;
  private boolean unsynced;
  private @Nullable Note sealed;

  FolderWriter(FolderSink<?> sink, FolderNames names, List<StoredFile> present) {
    this.sink = sink;
    this.storage = sink.storage();
    this.names = names;
    this.lastIndex =
        present.stream().mapToLong(file -> FolderNames.indexOf(file.name())).max().orElse(0);
  }

  @Override
  public Optional<Marker> marker() throws IOException {
    markerFile =
        storage.list(sink.folder()).stream()
            .map(StoredFile::name)
            .filter(name -> names.markerOf(name).isPresent())
            .max(Comparator.comparingLong(this::sequenceOf))
            .orElse(null);
    return Optional.ofNullable(markerFile).flatMap(names::markerOf);
  }

  private long sequenceOf(@Nullable String marker) {
    return Optional.ofNullable(marker).flatMap(names::markerOf).map(Marker::sequence).orElse(-1L);
  }

  @Override
  public boolean resume(String note, long nextSequence) throws IOException {
    if (note.isEmpty()) {
      return true;
    }
    Note held = Note.parse(note);
    lastIndex = Math.max(lastIndex, held.index);
    boolean there =
        storage.find(path(held.file)).filter(file -> file.size() >= held.length).isPresent();
    if (held.sealedAt == 0) {
      if (there) {
        copyCommittedPart(held, nextSequence);
      }
      return there;
    }
    // The marker comes before the rename, so a file that is gone without one was not published.
    if (marker().filter(found -> found.sequence() == held.sealedAt).isPresent()) {
      storage.rename(path(held.file), path(names.part(held.index)));
      return true;
    }
    sealed = there ? held : null;
    return there;
  }

  private void copyCommittedPart(Note held, long sequence) throws IOException {
    try (InputStream in = storage.read(path(held.file), 0)) {
      while (growingLength < held.length) {
        byte[] bytes = in.readNBytes((int) Math.min(COPY_BYTES, held.length - growingLength));
        if (bytes.length == 0) {
          throw new EOFException(held.file + " has been cut short");
        }
        // Its age is unknown, so it counts as old.
        append(bytes, bytes.length, sequence, Long.MIN_VALUE / 2);
      }
    }
  }

  @Override
  public void hold(List<ByteInput> records, long sequence, long nowMillis) throws IOException {
    ByteOutput lines = RecordLines.join(records);
    append(lines.array(), lines.size(), sequence, nowMillis);
  }

  private void append(byte[] bytes, int length, long sequence, long nowMillis) throws IOException {
    if (growing == null) {
      growingName = names.newHeld(sequence);
      growing = storage.createGrowing(path(growingName));
      growingSinceMillis = nowMillis;
    }
    growing.append(bytes, 0, length);
    growingLength += length;
    unsynced = true;
  }

  @Override
  public HoldingSink.Held prepare(long sequence, long nowMillis, boolean closing)
      throws IOException {
    if (growing == null) {
      return new HoldingSink.Held("", false);
    }
    if (unsynced) {
      growing.sync();
      unsynced = false;
    }
    if (!closing && growingLength < sink.rollBytes() && !isDue(nowMillis)) {
      return new HoldingSink.Held(new Note(growingName, growingLength, 0, 0).format(), false);
    }
    Note note = new Note(growingName, growingLength, sequence, ++lastIndex);
    sealed = note;
    close();
    return new HoldingSink.Held(note.format(), true);
  }

  @Override
  public boolean isDue(long nowMillis) {
    return growing != null && Math.abs(nowMillis - growingSinceMillis) >= sink.rollMillis();
  }

  @Override
  public void publish(List<ByteInput> none, Marker marker) throws IOException {
    Note note = sealed != null && sealed.sealedAt == marker.sequence() ? sealed : null;
    if (note != null && !isThereOrPublished(note)) {
      throw new IOException("the hidden file " + note.file + " was deleted");
    }
    String previous = markerFile;
    if (sequenceOf(previous) != marker.sequence()) {
      markerFile = names.marker(marker, note == null ? lastIndex : note.index);
      storage.create(path(markerFile), new byte[0]);
    }
    if (note != null) {
      storage.rename(path(note.file), path(names.part(note.index)));
      sealed = null;
    }
    if (previous != null && sequenceOf(previous) < marker.sequence()) {
      storage.delete(path(previous));
    }
  }

  /** An earlier owner may wake up and publish the same sealed file. */
  private boolean isThereOrPublished(Note note) throws IOException {
    return storage.find(path(note.file)).isPresent()
        || storage.find(path(names.part(note.index))).isPresent();
  }

  @Override
  public void sweep(long sequence) throws IOException {
    for (StoredFile file : storage.list(sink.folder())) {
      String name = file.name();
      boolean oldMarker =
          names.markerOf(name).isPresent() && sequenceOf(name) < sequenceOf(markerFile);
      if (oldMarker || (names.isHeldBy(name, sequence) && !name.equals(growingName))) {
        storage.delete(file.path());
      }
    }
  }

  private String path(String name) {
    return sink.folder() + "/" + name;
  }

  @Override
  public void close() throws IOException {
    FolderStorage.GrowingFile open = growing;
    growing = null;
    growingName = "";
    growingLength = 0;
    if (open != null) {
      open.close();
    }
  }
}
