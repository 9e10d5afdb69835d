package dev.weir.batch.internal.memory;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps pages in memory while the budget lasts, and in temporary files after that. */
public final class PageStore implements AutoCloseable {
  /** A file's room comes back only when all of its pages are freed, so files stay small. */
  private static final long SPILL_FILE_BYTES = 64 << 20;

  private final MemoryBudget budget;
  private final AtomicLong spilledBytes = new AtomicLong();
  private final List<SpillFile> files = new ArrayList<>();

  public PageStore(MemoryBudget budget) {
    this.budget = budget;
  }

  public MemoryBudget budget() {
    return budget;
  }

  /** Returns how many bytes have gone to disk so far. */
  public long spilledBytes() {
    return spilledBytes.get();
  }

  /** Takes over an array, which must not change afterwards. */
  public Page store(byte[] bytes) {
    return budget.tryReserve(bytes.length) ? new HeldPage(bytes) : spill(bytes);
  }

  private synchronized Page spill(byte[] bytes) {
    spilledBytes.addAndGet(bytes.length);
    Page page =
        files.isEmpty() ? null : files.get(files.size() - 1).tryAppend(bytes, SPILL_FILE_BYTES);
    if (page != null) {
      return page;
    }
    files.removeIf(SpillFile::isClosed);
    SpillFile file = SpillFile.create();
    files.add(file);
    return requireNonNull(file.tryAppend(bytes, SPILL_FILE_BYTES));
  }

  @Override
  public synchronized void close() {
    files.forEach(SpillFile::close);
    files.clear();
  }

  private final class HeldPage implements Page {
    private final byte[] bytes;

    HeldPage(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public byte[] bytes() {
      return bytes;
    }

    @Override
    public void free() {
      budget.release(bytes.length);
    }
  }
}
