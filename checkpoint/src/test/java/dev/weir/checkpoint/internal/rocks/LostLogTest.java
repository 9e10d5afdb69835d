package dev.weir.checkpoint.internal.rocks;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.checkpoint.internal.log.Names;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LostLogTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 1500})
  void aLogThatIsCutShortIsRefusedAndNotTakenForAnOlderCheckpoint(int bytesLeft) throws Exception {
    try (RocksStore store = RocksStore.lock(folder, false, 1 << 20)) {
      store.takeOwnership();
      store.commit(Names.numbered(Names.COMMITS, 1), new byte[1000]);
      store.commit(Names.numbered(Names.COMMITS, 2), new byte[1000]);
    }
    try (DirectoryStream<Path> logs = Files.newDirectoryStream(folder.resolve("store"), "*.log")) {
      for (Path log : logs) {
        Files.write(log, Arrays.copyOf(Files.readAllBytes(log), bytesLeft));
      }
    }

    try (RocksStore store = RocksStore.lock(folder, false, 1 << 20)) {
      assertThatThrownBy(store::takeOwnership).hasMessageContaining("is damaged: commit 2 is gone");
    }
  }
}
