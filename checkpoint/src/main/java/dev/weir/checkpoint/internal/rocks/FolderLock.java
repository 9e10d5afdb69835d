package dev.weir.checkpoint.internal.rocks;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.support.Quietly;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a second job out of a folder. The operating system frees it when its process ends. */
final class FolderLock implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FolderLock.class);
  private static final long RETRY_MILLIS = 100;

  /** Closing any channel to a file drops this process's lock on it, so none is opened twice. */
  private static final Set<Path> HELD_IN_THIS_JVM = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private FolderLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  static FolderLock acquire(Path folder, boolean wait) throws IOException, InterruptedException {
    Path file = folder.toRealPath().resolve("lock");
    FolderLock lock = tryAcquire(file);
    if (lock == null && !wait) {
      throw new WeirException(
          "The checkpoint %s is in use by another running job. Stop that job, or pass --wait-for-lock to take over when it ends."
              .formatted(folder));
    }
    if (lock == null) {
      LOG.info("Waiting for the job that is using the checkpoint {} to end.", folder);
    }
    while (lock == null) {
      Thread.sleep(RETRY_MILLIS);
      lock = tryAcquire(file);
    }
    return lock;
  }

  private static @Nullable FolderLock tryAcquire(Path file) throws IOException {
    if (!HELD_IN_THIS_JVM.add(file)) {
      return null;
    }
    FileChannel channel = null;
    FolderLock lock = null;
    try {
      channel = FileChannel.open(file, CREATE, WRITE);
      lock = channel.tryLock() == null ? null : new FolderLock(file, channel);
      return lock;
    } finally {
      if (lock == null) {
        Quietly.close(channel);
        HELD_IN_THIS_JVM.remove(file);
      }
    }
  }

  @Override
  public void close() {
    Quietly.close(channel);
    HELD_IN_THIS_JVM.remove(file);
  }
}
