package dev.weir.batch.internal.memory;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.internal.support.Quietly;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** A temporary file of pages, which closes when the last of them is freed. */
final class SpillFile {
  private final File path;
  // Not a channel, which one interrupted task would close for all.
  private final RandomAccessFile file;
  private long length;
  private int livePages;
  private boolean closed;

  private SpillFile(File path) throws IOException {
    this.path = path;
    this.file = new RandomAccessFile(path, "rw");
  }

  static SpillFile create() {
    try {
      SpillFile spill = new SpillFile(Files.createTempFile("weir-", ".spill").toFile());
      // Without a name, it leaves nothing behind even after a kill. Windows waits until close().
      spill.path.delete();
      return spill;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Returns null if this file is full or closed. */
  synchronized @Nullable Page tryAppend(byte[] bytes, long fullBytes) {
    if (closed || length >= fullBytes) {
      return null;
    }
    try {
      file.seek(length);
      file.write(bytes);
    } catch (IOException e) {
      throw failure(e);
    }
    Page page = new SpilledPage(length, bytes.length);
    length += bytes.length;
    livePages++;
    return page;
  }

  private synchronized byte[] read(long offset, int size) {
    byte[] bytes = new byte[size];
    try {
      file.seek(offset);
      file.readFully(bytes);
    } catch (IOException e) {
      throw failure(e);
    }
    return bytes;
  }

  private synchronized void freePage() {
    if (--livePages == 0) {
      close();
    }
  }

  synchronized boolean isClosed() {
    return closed;
  }

  synchronized void close() {
    closed = true;
    Quietly.close(file);
    path.delete();
  }

  private static WeirException failure(IOException e) {
    return new WeirException(
        "Cannot spill to %s: %s. Make room there, raise --memory, or set java.io.tmpdir."
            .formatted(System.getProperty("java.io.tmpdir"), Causes.describe(e)),
        e);
  }

  private final class SpilledPage implements Page {
    private final long offset;
    private final int size;

    SpilledPage(long offset, int size) {
      this.offset = offset;
      this.size = size;
    }

    @Override
    public byte[] bytes() {
      return read(offset, size);
    }

    @Override
    public void free() {
      freePage();
    }
  }
}
