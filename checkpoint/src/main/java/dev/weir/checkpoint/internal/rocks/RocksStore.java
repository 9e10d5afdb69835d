package dev.weir.checkpoint.internal.rocks;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.files.LocalStorage;
import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.internal.support.Quietly;
import dev.weir.checkpoint.internal.log.Names;
import dev.weir.checkpoint.internal.store.CheckpointStore;
import dev.weir.checkpoint.internal.store.DamagedCheckpointException;
import dev.weir.checkpoint.internal.store.UncertainWriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Status;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WriteOptions;

/**
 * A checkpoint in a local folder, on RocksDB. Its owner is the process that holds the folder's
 * lock, which nobody can take from a process that is alive.
 *
 * <p>A file of blobs is deleted once all in it are. Staged output dies within two commits and the
 * rest much later, so output has a column family, and with it files, of its own.
 */
public final class RocksStore implements CheckpointStore {
  private static final String OUTPUT_END = Names.after(Names.OUTPUT);

  private final Path folder;
  private final FolderLock lock;
  private final DBOptions options;
  private final ColumnFamilyOptions familyOptions;
  private final WriteOptions buffered = new WriteOptions();
  private final WriteOptions synced = new WriteOptions().setSync(true);

  /** Using a closed database would crash the JVM. */
  private final ReadWriteLock use = new ReentrantReadWriteLock();

  /** The lasting family and then the output's, while the database is open. */
  private final List<ColumnFamilyHandle> families = new ArrayList<>();

  private @Nullable RocksDB database;
  private @Nullable LastCommitFile lastCommit;
  private boolean closed;

  private RocksStore(Path folder, FolderLock lock, long bufferBytes) {
    this.folder = folder;
    this.lock = lock;
    this.familyOptions =
        new ColumnFamilyOptions()
            .setWriteBufferSize(bufferBytes)
            .setMaxWriteBufferNumber(2)
            // Blobs die in about the order they were born, so compaction need never copy them.
            .setEnableBlobFiles(true)
            .setMinBlobSize(512)
            .setCompressionType(CompressionType.NO_COMPRESSION)
            .setLevel0FileNumCompactionTrigger(2)
            // Only compaction frees deleted blobs, so writes may not get far ahead of it.
            .setLevel0SlowdownWritesTrigger(8)
            .setLevel0StopWritesTrigger(8);
    this.options =
        new DBOptions()
            // The default stops silently at the first damaged record, and so drops commits.
            .setWalRecoveryMode(WALRecoveryMode.TolerateCorruptedTailRecords)
            // The families share one log; this flushes a quiet one that would keep it growing.
            .setMaxTotalWalSize(2 * bufferBytes)
            .setDbWriteBufferSize(2 * bufferBytes)
            .setMaxOpenFiles(256)
            .setAllowFAllocate(false)
            .setMaxManifestFileSize(bufferBytes)
            .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
            .setMaxLogFileSize(256 << 10)
            .setKeepLogFileNum(2)
            .setStatsDumpPeriodSec(0)
            .setStatsPersistPeriodSec(0);
  }

  /**
   * Locks a folder, making it if need be. The store is usable after {@link #takeOwnership}.
   *
   * @param bufferBytes the size of a write buffer; twice that is held in native memory
   */
  public static RocksStore lock(Path folder, boolean waitForLock, long bufferBytes)
      throws InterruptedException {
    NativeLibrary.load();
    try {
      LocalStorage.createFolder(folder);
      return new RocksStore(folder, FolderLock.acquire(folder, waitForLock), bufferBytes);
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  private static WeirException unusable(Path folder, Exception e) {
    return new WeirException(
        "Cannot use %s as a checkpoint: %s. Give --checkpoint a folder that this user can write to."
            .formatted(folder, Causes.describe(e)),
        e);
  }

  @Override
  public String location() {
    return folder.toString();
  }

  @Override
  public void takeOwnership() {
    use.writeLock().lock();
    try {
      if (closed) {
        throw closedFailure();
      }
      closeDatabase();
      // Tells a database that has lost its files from one that was never made.
      Path madeFlag = folder.resolve("created");
      boolean made = Files.exists(madeFlag);
      database =
          RocksDB.open(
              options.setCreateIfMissing(!made).setCreateMissingColumnFamilies(!made),
              folder.resolve("store").toString(),
              List.of(
                  new ColumnFamilyDescriptor(RocksDB.DEFAULT_COLUMN_FAMILY, familyOptions),
                  new ColumnFamilyDescriptor(key("output"), familyOptions)),
              families);
      if (!made) {
        new LocalStorage().create(madeFlag.toString(), new byte[0]);
      }
      requireLastCommit();
    } catch (RocksDBException e) {
      throw isDamage(e) ? damaged(e) : unusable(folder, e);
    } catch (IOException e) {
      throw unusable(folder, e);
    } finally {
      use.writeLock().unlock();
    }
  }

  private void requireLastCommit() throws IOException {
    if (lastCommit == null) {
      lastCommit = new LastCommitFile(folder);
    }
    Optional<String> name = lastCommit.read();
    if (name.isPresent() && list(name.get(), Names.after(Names.COMMITS), 1).isEmpty()) {
      throw new DamagedCheckpointException(
          location(),
          "commit "
              + Names.number(name.get())
              + " is gone, as when a .log file in it is deleted or cut short",
          null);
    }
  }

  private static boolean isDamage(RocksDBException e) {
    Status status = e.getStatus();
    return status == null
        || status.getCode() != Status.Code.IOError
        || String.valueOf(e.getMessage()).contains("No such file");
  }

  @Override
  public void confirmOwnership() {
    read(open -> open);
  }

  @Override
  public void put(String name, byte[] bytes) {
    write(open -> open.put(familyOf(name), buffered, key(name), bytes));
  }

  @Override
  public void commit(String name, byte[] bytes) {
    write(
        open -> {
          open.put(familyOf(name), synced, key(name), bytes);
          requireNonNull(lastCommit).write(name);
        });
  }

  @Override
  public void delete(String name) {
    write(open -> open.delete(familyOf(name), buffered, key(name)));
  }

  @Override
  public void deleteRange(String from, String to) {
    write(
        open -> {
          for (ColumnFamilyHandle family : familiesOf(from, to)) {
            open.deleteRange(family, buffered, key(from), key(to));
          }
        });
  }

  @Override
  public byte @Nullable [] get(String name) {
    return read(open -> Optional.ofNullable(open.get(familyOf(name), key(name)))).orElse(null);
  }

  @Override
  public List<String> list(String from, String to, int limit) {
    return scan(from, to, limit, RocksIterator::seekToFirst).sorted().limit(limit).toList();
  }

  @Override
  public Optional<String> last(String from, String to) {
    return scan(from, to, 1, RocksIterator::seekToLast).max(Comparator.naturalOrder());
  }

  /** Returns up to {@code limit} names of each family. */
  private Stream<String> scan(String from, String to, int limit, Consumer<RocksIterator> seek) {
    return read(
        open -> {
          Stream.Builder<String> found = Stream.builder();
          for (ColumnFamilyHandle family : familiesOf(from, to)) {
            try (Slice lower = new Slice(key(from));
                Slice upper = new Slice(key(to));
                ReadOptions bounds = new ReadOptions();
                RocksIterator names =
                    open.newIterator(
                        family, bounds.setIterateLowerBound(lower).setIterateUpperBound(upper))) {
              seek.accept(names);
              for (int left = limit; left > 0 && names.isValid(); left--, names.next()) {
                found.add(new String(names.key(), US_ASCII));
              }
              names.status();
            }
          }
          return found.build();
        });
  }

  private ColumnFamilyHandle familyOf(String name) {
    return families.get(name.startsWith(Names.OUTPUT) ? 1 : 0);
  }

  private List<ColumnFamilyHandle> familiesOf(String from, String to) {
    if (from.startsWith(Names.OUTPUT) && to.startsWith(Names.OUTPUT)) {
      return families.subList(1, 2);
    }
    boolean meetsOutput = from.compareTo(OUTPUT_END) <= 0 && to.compareTo(Names.OUTPUT) > 0;
    return meetsOutput ? families : families.subList(0, 1);
  }

  private static byte[] key(String name) {
    return name.getBytes(US_ASCII);
  }

  private interface Read<T> {
    T from(RocksDB database) throws RocksDBException;
  }

  private interface Write {
    void to(RocksDB database) throws RocksDBException, IOException;
  }

  private <T> T read(Read<T> read) {
    use.readLock().lock();
    try {
      return read.from(openDatabase());
    } catch (RocksDBException e) {
      throw damaged(e);
    } finally {
      use.readLock().unlock();
    }
  }

  private void write(Write write) {
    use.readLock().lock();
    try {
      write.to(openDatabase());
    } catch (RocksDBException | IOException e) {
      throw new UncertainWriteException(location(), Causes.describe(e), e);
    } finally {
      use.readLock().unlock();
    }
  }

  private RocksDB openDatabase() {
    if (database == null) {
      throw closedFailure();
    }
    return database;
  }

  private WeirException closedFailure() {
    return new WeirException("The checkpoint " + folder + " is closed.");
  }

  private WeirException damaged(RocksDBException e) {
    return new DamagedCheckpointException(location(), Causes.describe(e), e);
  }

  private void closeDatabase() {
    if (database != null) {
      families.forEach(ColumnFamilyHandle::close);
      families.clear();
      database.close();
      database = null;
    }
  }

  @Override
  public void close() {
    use.writeLock().lock();
    try {
      if (!closed) {
        closed = true;
        closeDatabase();
        Quietly.close(lastCommit);
        options.close();
        familyOptions.close();
        buffered.close();
        synced.close();
        lock.close();
      }
    } finally {
      use.writeLock().unlock();
    }
  }
}
