package dev.weir.checkpoint.internal.rocks;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.weir.batch.internal.support.Quietly;
import dev.weir.checkpoint.internal.log.Names;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Names a commit that the database must have reached. RocksDB opens without a word when its newest
 * log is deleted or cut short, and the job would go back in time.
 *
 * <p>It is written after each commit and never synced, so it may lag but is never ahead.
 */
final class LastCommitFile implements AutoCloseable {
  private static final int NAME_BYTES = Names.numbered(Names.COMMITS, 0).length();

  private final RandomAccessFile file;

  LastCommitFile(Path folder) throws IOException {
    file = new RandomAccessFile(folder.resolve("last-commit").toFile(), "rw");
  }

  synchronized Optional<String> read() throws IOException {
    byte[] name = new byte[NAME_BYTES];
    file.seek(0);
    return file.read(name) == NAME_BYTES
        ? Optional.of(new String(name, US_ASCII)).filter(found -> found.startsWith(Names.COMMITS))
        : Optional.empty();
  }

  synchronized void write(String name) throws IOException {
    file.seek(0);
    file.write(name.getBytes(US_ASCII));
  }

  @Override
  public void close() {
    Quietly.close(file);
  }
}
