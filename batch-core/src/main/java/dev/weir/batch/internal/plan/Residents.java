package dev.weir.batch.internal.plan;

import dev.weir.batch.internal.support.Quietly;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Objects that stay on a worker between tasks, such as state shards and connections.
 *
 * <p>A task takes an object out, and puts it back only in a known condition. So a task that fails
 * leaves nothing half changed for the next one to find.
 */
public final class Residents implements AutoCloseable {
  private record Resident(long version, AutoCloseable value) {}

  private final Map<String, Resident> residents = new HashMap<>();
  private boolean closed;

  /** Removes and returns an object, or returns null unless it is there in this version. */
  public <T extends AutoCloseable> @Nullable T take(
      String name, int partition, long version, Class<T> type) {
    Resident found;
    synchronized (this) {
      found = residents.remove(key(name, partition));
    }
    if (found == null) {
      return null;
    }
    if (found.version == version) {
      return type.cast(found.value);
    }
    Quietly.close(found.value);
    return null;
  }

  public void keep(String name, int partition, long version, AutoCloseable value) {
    Resident resident = new Resident(version, value);
    Resident unwanted;
    synchronized (this) {
      unwanted = closed ? resident : residents.put(key(name, partition), resident);
    }
    if (unwanted != null) {
      Quietly.close(unwanted.value);
    }
  }

  private static String key(String name, int partition) {
    return partition + "/" + name;
  }

  @Override
  public synchronized void close() {
    closed = true;
    residents.values().forEach(resident -> Quietly.close(resident.value));
    residents.clear();
  }
}
