package dev.weir.streaming.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.io.FolderStorage;
import dev.weir.batch.io.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Folders in memory, in which a kill loses what was not synced. */
final class MemoryDisk {
  private static final class Content {
    String text = "";
    int syncedLength;
    SimulatedProcess writer;
  }

  private final Random random;
  private final NavigableMap<String, Content> files = new TreeMap<>();
  private final List<Content> growing = new ArrayList<>();
  private final Map<String, Content> unsyncedDeletes = new LinkedHashMap<>();
  private final Map<String, String> firstSeen = new LinkedHashMap<>();

  MemoryDisk(Random random) {
    this.random = random;
  }

  FolderStorage storageFor(SimulatedProcess process) {
    return new Handle(process);
  }

  List<String> paths(String folder) {
    return List.copyOf(files.subMap(folder + "/", folder + "0").keySet());
  }

  List<String> paths(String folder, String ending) {
    return paths(folder).stream().filter(path -> path.endsWith(ending)).toList();
  }

  void remove(String path) {
    files.remove(path);
  }

  /** Returns the lines of the files that are not hidden, in name order. */
  List<String> rows(String folder) {
    return paths(folder).stream()
        .filter(path -> !path.contains("/."))
        .flatMap(path -> files.get(path).text.lines())
        .toList();
  }

  /** Returns the lines that a reader got who read each file the moment that it appeared. */
  List<String> rowsAsTheyAppeared(String folder) {
    return firstSeen.entrySet().stream()
        .filter(file -> file.getKey().startsWith(folder + "/"))
        .flatMap(file -> file.getValue().lines())
        .toList();
  }

  void loseUnsynced(SimulatedProcess process) {
    for (Content file : growing) {
      int unsynced = file.text.length() - file.syncedLength;
      if (file.writer == process && unsynced > 0) {
        int kept = random.nextInt(unsynced + 1);
        file.text =
            file.text.substring(0, file.syncedLength + kept)
                + "?".repeat(random.nextInt(unsynced - kept + 1));
      }
    }
    if (random.nextBoolean()) {
      files.putAll(unsyncedDeletes);
    }
    unsyncedDeletes.clear();
  }

  private void link(String path, Content file) {
    files.put(path, file);
    unsyncedDeletes.clear();
    if (!path.contains("/.")) {
      assertThat(firstSeen.put(path, file.text)).as("an earlier %s", path).isNull();
    }
  }

  private final class Handle implements FolderStorage {
    private final SimulatedProcess process;

    Handle(SimulatedProcess process) {
      this.process = process;
    }

    private boolean write(String step, BooleanSupplier effect) throws IOException {
      Fault fault = process.step("folder " + step);
      boolean result = fault != Fault.REQUEST_LOST && effect.getAsBoolean();
      if (fault != Fault.NONE) {
        throw new IOException(SimulatedProcess.INJECTED);
      }
      return result;
    }

    private void change(String step, Runnable effect) throws IOException {
      write(
          step,
          () -> {
            effect.run();
            return true;
          });
    }

    @Override
    public String absolute(String path) {
      return path;
    }

    @Override
    public Optional<StoredFile> find(String path) throws IOException {
      process.stepOrFail("folder find");
      return Optional.of(path).filter(files::containsKey).map(this::describe);
    }

    private StoredFile describe(String path) {
      return new StoredFile(path, files.get(path).text.length(), 0, 0, false);
    }

    @Override
    public List<StoredFile> list(String folder) throws IOException {
      process.stepOrFail("folder list");
      return paths(folder).stream().map(this::describe).toList();
    }

    @Override
    public InputStream read(String path, long offset) throws IOException {
      process.stepOrFail("folder read");
      if (!files.containsKey(path)) {
        throw new NoSuchFileException(path);
      }
      return new ByteArrayInputStream(files.get(path).text.substring((int) offset).getBytes(UTF_8));
    }

    @Override
    public boolean create(String path, byte[] content) throws IOException {
      Content file = new Content();
      file.text = new String(content, UTF_8);
      return write(
          "create",
          () -> {
            boolean free = !files.containsKey(path);
            if (free) {
              link(path, file);
            }
            return free;
          });
    }

    @Override
    public void delete(String path) throws IOException {
      change("delete", () -> unsyncedDeletes.compute(path, (name, earlier) -> files.remove(name)));
    }

    @Override
    public boolean rename(String from, String to) throws IOException {
      return write(
          "rename",
          () -> {
            Content file = files.remove(from);
            if (file != null) {
              link(to, file);
            }
            return file != null;
          });
    }

    @Override
    public GrowingFile createGrowing(String path) throws IOException {
      Content file = new Content();
      file.writer = process;
      growing.add(file);
      change("begin", () -> link(path, file));
      return new GrowingFile() {
        @Override
        public void append(byte[] bytes, int offset, int length) throws IOException {
          change("append", () -> file.text += new String(bytes, offset, length, UTF_8));
        }

        @Override
        public void sync() throws IOException {
          change("sync", () -> file.syncedLength = file.text.length());
        }

        @Override
        public void close() {}
      };
    }
  }
}
