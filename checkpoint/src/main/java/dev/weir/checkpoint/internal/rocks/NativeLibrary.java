package dev.weir.checkpoint.internal.rocks;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.files.LocalStorage;
import dev.weir.batch.internal.support.Causes;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.rocksdb.RocksDB;
import org.rocksdb.util.Environment;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads RocksDB's native library from the user's cache folder, where it is unpacked once. RocksDB's
 * own loader unpacks 14 MB at every start, and leaves them behind after every kill.
 */
final class NativeLibrary {
  private static final Logger LOG = LoggerFactory.getLogger(NativeLibrary.class);
  private static boolean loaded;

  private NativeLibrary() {}

  static synchronized void load() {
    if (loaded) {
      return;
    }
    try {
      RocksDB.loadLibrary(List.of(unpacked().toString()));
    } catch (IOException | UnsatisfiedLinkError e) {
      LOG.debug("Cannot load RocksDB from the cache folder", e);
      loadFromTemporaryFolder();
    }
    loaded = true;
  }

  private static void loadFromTemporaryFolder() {
    try {
      RocksDB.loadLibrary();
    } catch (RuntimeException | UnsatisfiedLinkError e) {
      throw new WeirException(
          "Cannot load RocksDB's native library: %s. Set XDG_CACHE_HOME to a folder that allows writing and execution."
              .formatted(Causes.describe(e)),
          e);
    }
  }

  private static Path unpacked() throws IOException {
    URL resource = RocksDB.class.getResource("/" + Environment.getJniLibraryFileName("rocksdb"));
    if (resource == null || !(resource.openConnection() instanceof JarURLConnection packed)) {
      throw new IOException("the library for this platform is not in a jar");
    }
    Path folder =
        cacheFolder().resolve("rocksdb-" + Long.toHexString(packed.getJarEntry().getCrc()));
    // The name that RocksDB.loadLibrary(List) looks for.
    Path library = folder.resolve(Environment.getJniLibraryFileName("rocksdbjni"));
    if (!Files.exists(library)) {
      try (InputStream content = packed.getInputStream()) {
        new LocalStorage().create(library.toString(), content.readAllBytes());
      }
    }
    return folder;
  }

  private static Path cacheFolder() throws IOException {
    String chosen = System.getenv("XDG_CACHE_HOME");
    Path cache =
        chosen == null || chosen.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(chosen);
    if (!cache.isAbsolute()) {
      throw new IOException("there is no home folder");
    }
    return cache.resolve("weir");
  }
}
