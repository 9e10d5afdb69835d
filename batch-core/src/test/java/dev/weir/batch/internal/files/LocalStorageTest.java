package dev.weir.batch.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.io.FolderStorage;
import dev.weir.batch.io.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStorageTest {
  private final LocalStorage storage = new LocalStorage();
  @TempDir Path folder;

  @Test
  void createsAFileOnceAndLeavesNoDraft() throws IOException {
    String path = path("new/folder/a");

    assertThat(storage.create(path, new byte[] {1, 2, 3})).isTrue();
    assertThat(storage.create(path, new byte[] {4})).isFalse();
    assertThat(storage.create(path, new byte[0])).isFalse();

    assertThat(storage.list(path("new/folder")))
        .singleElement()
        .returns(path, StoredFile::path)
        .returns(3L, StoredFile::size)
        .returns(false, StoredFile::isFolder);
    try (InputStream in = storage.read(path, 1)) {
      assertThat(in.readAllBytes()).containsExactly(2, 3);
    }
  }

  @Test
  void aFileInPlaceOfAFolderIsAFailureRatherThanATakenName() throws IOException {
    storage.create(path("a"), new byte[0]);

    assertThatThrownBy(() -> storage.create(path("a/b"), new byte[0]))
        .isInstanceOf(IOException.class);
  }

  @Test
  void aRenameNeverReplacesAndMayBeRepeated() throws IOException {
    storage.create(path("a"), new byte[] {1});
    storage.create(path("b"), new byte[] {2});

    assertThatThrownBy(() -> storage.rename(path("a"), path("b")))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(storage.rename(path("a"), path("c"))).isTrue();
    assertThat(storage.rename(path("a"), path("c"))).isFalse();

    assertThat(storage.list(path(""))).extracting(StoredFile::name).containsExactly("b", "c");
    assertThat(folder.resolve("b")).hasBinaryContent(new byte[] {2});
  }

  @Test
  void aGrowingFileHoldsWhatWasAppendedAndIsNeverMadeTwice() throws IOException {
    try (FolderStorage.GrowingFile file = storage.createGrowing(path("a"))) {
      file.append(new byte[] {1, 2, 3}, 1, 2);
      file.append(new byte[] {4}, 0, 1);
      file.sync();
    }

    assertThatThrownBy(() -> storage.createGrowing(path("a")))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(folder.resolve("a")).hasBinaryContent(new byte[] {2, 3, 4});
  }

  @Test
  void whatIsMissingIsNoFailure() throws IOException {
    storage.delete(path("missing"));

    assertThat(storage.find(path("missing"))).isEmpty();
    assertThat(storage.list(path("missing"))).isEmpty();
  }

  private String path(String name) {
    return storage.absolute(folder + "/" + name);
  }
}
