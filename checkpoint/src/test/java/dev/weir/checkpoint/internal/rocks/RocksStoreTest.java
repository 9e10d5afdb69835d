package dev.weir.checkpoint.internal.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.checkpoint.internal.store.CheckpointStore;
import dev.weir.checkpoint.internal.store.CheckpointStoreContract;
import dev.weir.checkpoint.internal.store.DamagedCheckpointException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RocksStoreTest extends CheckpointStoreContract {
  @TempDir Path folder;

  @Override
  protected CheckpointStore open() throws InterruptedException {
    return RocksStore.lock(folder, false, 1 << 20);
  }

  /** Two processes on one checkpoint, as two stores of one JVM. */
  @Test
  void aFolderInUseIsRefusedUnderAnyNameAndNeedsNoCleanUpAfterwards() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder);
    store.commit("a", new byte[] {1});

    assertThatThrownBy(() -> RocksStore.lock(link, false, 1 << 20))
        .hasMessageContaining("in use by another running job");

    store.close();
    takeOwnership();
    assertThat(store.get("a")).containsExactly(1);
  }

  @Test
  void useAfterCloseIsAFailureAndNotACrash() {
    store.close();

    assertThatThrownBy(() -> store.get("a")).hasMessageContaining("is closed");
    assertThatThrownBy(() -> store.put("a", new byte[0])).hasMessageContaining("is closed");
    assertThatThrownBy(store::takeOwnership).hasMessageContaining("is closed");
  }

  @Test
  void aDatabaseThatHasLostItsFilesDoesNotStartEmpty() throws IOException {
    store.commit("a", new byte[] {1});
    store.close();
    Files.move(folder.resolve("store"), folder.resolve("elsewhere"));

    assertThatThrownBy(this::takeOwnership).isInstanceOf(DamagedCheckpointException.class);
  }

  @Test
  void aChangedLogDoesNotStartAtAnOlderCommit() throws IOException {
    for (String name : List.of("a", "b", "c")) {
      store.commit(name, new byte[100]);
    }
    store.close();
    try (Stream<Path> files = Files.list(folder.resolve("store"))) {
      Path log = files.filter(file -> file.toString().endsWith(".log")).findAny().orElseThrow();
      byte[] bytes = Files.readAllBytes(log);
      bytes[bytes.length / 2] ^= 1;
      Files.write(log, bytes);
    }

    assertThatThrownBy(this::takeOwnership).isInstanceOf(DamagedCheckpointException.class);
  }

  @Test
  void aFileInPlaceOfTheFolderIsRefused() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));

    assertThatThrownBy(() -> RocksStore.lock(file, false, 1 << 20))
        .hasMessageContainingAll("Cannot use " + file, "--checkpoint");
  }
}
