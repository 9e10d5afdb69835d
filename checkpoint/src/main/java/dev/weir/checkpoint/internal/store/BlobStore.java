package dev.weir.checkpoint.internal.store;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Immutable byte arrays under ASCII names, in name order. Safe for several threads. */
public interface BlobStore {
  /** Stores a blob, which is durable once a later commit is. The array must not change. */
  void put(String name, byte[] bytes);

  /** Returns a blob, which the caller must not change, or null if there is none. */
  byte @Nullable [] get(String name);

  /** Returns the first {@code limit} names from {@code from} up to but not including {@code to}. */
  List<String> list(String from, String to, int limit);

  /** Returns the last name from {@code from} up to but not including {@code to}. */
  Optional<String> last(String from, String to);

  void delete(String name);

  /** Deletes the blobs from {@code from} up to but not including {@code to}. */
  void deleteRange(String from, String to);
}
