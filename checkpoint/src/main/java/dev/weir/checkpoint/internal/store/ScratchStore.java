package dev.weir.checkpoint.internal.store;

import dev.weir.batch.internal.memory.Page;
import dev.weir.batch.internal.memory.PageStore;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A store that ends with the process, held within the memory budget. A job without a checkpoint
 * runs on one, so that it recovers from a failed task in the same way as any other.
 */
public final class ScratchStore implements CheckpointStore {
  private final PageStore pages;
  private final NavigableMap<String, Page> blobs = new TreeMap<>();

  public ScratchStore(PageStore pages) {
    this.pages = pages;
  }

  @Override
  public String location() {
    return "in memory";
  }

  @Override
  public void takeOwnership() {}

  @Override
  public void confirmOwnership() {}

  @Override
  public synchronized void put(String name, byte[] bytes) {
    delete(name);
    blobs.put(name, pages.store(bytes));
  }

  @Override
  public void commit(String name, byte[] bytes) {
    put(name, bytes);
  }

  @Override
  public synchronized byte @Nullable [] get(String name) {
    Page page = blobs.get(name);
    return page == null ? null : page.bytes();
  }

  @Override
  public synchronized List<String> list(String from, String to, int limit) {
    return blobs.subMap(from, to).keySet().stream().limit(limit).toList();
  }

  @Override
  public synchronized Optional<String> last(String from, String to) {
    return Optional.ofNullable(blobs.lowerKey(to)).filter(name -> name.compareTo(from) >= 0);
  }

  @Override
  public synchronized void delete(String name) {
    Page page = blobs.remove(name);
    if (page != null) {
      page.free();
    }
  }

  @Override
  public synchronized void deleteRange(String from, String to) {
    free(blobs.subMap(from, to));
  }

  @Override
  public synchronized void close() {
    free(blobs);
  }

  private static void free(Map<String, Page> unwanted) {
    unwanted.values().forEach(Page::free);
    unwanted.clear();
  }
}
