package dev.weir.batch.internal.memory;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The one count of memory that a job's tables, pages and state hold. Whatever can spill asks with
 * {@link #tryReserve}; whatever cannot uses {@link #reserve}, and so makes the others spill sooner.
 */
public final class MemoryBudget {
  private final long limitBytes;
  private final AtomicLong usedBytes = new AtomicLong();

  public MemoryBudget(long limitBytes) {
    this.limitBytes = limitBytes;
  }

  public long limitBytes() {
    return limitBytes;
  }

  public long usedBytes() {
    return usedBytes.get();
  }

  public boolean tryReserve(long bytes) {
    while (true) {
      long used = usedBytes.get();
      if (used + bytes > limitBytes) {
        return false;
      }
      if (usedBytes.compareAndSet(used, used + bytes)) {
        return true;
      }
    }
  }

  public void reserve(long bytes) {
    usedBytes.addAndGet(bytes);
  }

  public void release(long bytes) {
    usedBytes.addAndGet(-bytes);
  }
}
