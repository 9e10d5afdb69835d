package dev.weir.batch.internal.files;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.weir.batch.io.FolderStorage;
import dev.weir.batch.io.StoredFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** The file system of this machine. */
public final class LocalStorage implements FolderStorage {
  private static final boolean WINDOWS = File.separatorChar == '\\';

  @Override
  public String absolute(String path) {
    return spell(Path.of(path).toAbsolutePath().normalize());
  }

  private static String spell(Path path) {
    return path.toString().replace(File.separatorChar, '/');
  }

  @Override
  public Optional<StoredFile> find(String path) throws IOException {
    return find(Path.of(path));
  }

  private static Optional<StoredFile> find(Path path) throws IOException {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return Optional.of(
          new StoredFile(
              spell(path),
              file.size(),
              file.lastModifiedTime().toMillis(),
              Objects.hashCode(file.fileKey()),
              file.isDirectory()));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  @Override
  public List<StoredFile> list(String folder) throws IOException {
    List<StoredFile> files = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(Path.of(folder))) {
      for (Path entry : entries) {
        find(entry).ifPresent(files::add);
      }
    } catch (NoSuchFileException e) {
      return List.of();
    }
    files.sort(Comparator.comparing(StoredFile::path));
    return files;
  }

  @Override
  public InputStream read(String path, long offset) throws IOException {
    FileChannel file = FileChannel.open(Path.of(path), READ);
    try {
      return Channels.newInputStream(file.position(offset));
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  @Override
  public boolean create(String path, byte[] content) throws IOException {
    Path target = inExistingFolder(path);
    try {
      if (content.length == 0) {
        Files.createFile(target);
      } else {
        linkInWhole(target, content);
      }
    } catch (FileAlreadyExistsException e) {
      return false;
    }
    syncFolderOf(target);
    return true;
  }

  /** Unlike a rename, a link fails if its name is taken. */
  private static void linkInWhole(Path target, byte[] content) throws IOException {
    Path draft = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
    try {
      Files.write(draft, content, CREATE_NEW, WRITE, StandardOpenOption.SYNC);
      Files.createLink(target, draft);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public void delete(String path) throws IOException {
    Files.deleteIfExists(Path.of(path));
  }

  @Override
  public GrowingFile createGrowing(String path) throws IOException {
    Path target = Files.createFile(inExistingFolder(path));
    syncFolderOf(target);
    FileChannel file = FileChannel.open(target, WRITE);
    return new GrowingFile() {
      @Override
      public void append(byte[] bytes, int offset, int length) throws IOException {
        for (ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length); rest.hasRemaining(); ) {
          file.write(rest);
        }
      }

      @Override
      public void sync() throws IOException {
        file.force(false);
      }

      @Override
      public void close() throws IOException {
        file.close();
      }
    };
  }

  @Override
  public boolean rename(String from, String to) throws IOException {
    Path source = Path.of(from);
    try {
      Files.move(source, Path.of(to));
    } catch (NoSuchFileException | FileAlreadyExistsException e) {
      if (Files.exists(source)) {
        throw e;
      }
      return false;
    }
    syncFolderOf(Path.of(to));
    return true;
  }

  private static Path inExistingFolder(String path) throws IOException {
    Path file = Path.of(path).toAbsolutePath();
    createFolder(requireNonNull(file.getParent()));
    return file;
  }

  /** Makes a folder and its parents, so that they outlast a power cut. */
  public static void createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      createFolder(requireNonNull(folder.toAbsolutePath().getParent()));
      Files.createDirectories(folder);
      syncFolderOf(folder);
    }
  }

  private static void syncFolderOf(Path file) throws IOException {
    if (!WINDOWS) { // which cannot open a folder
      try (FileChannel folder =
          FileChannel.open(requireNonNull(file.toAbsolutePath().getParent()), READ)) {
        folder.force(true);
      }
    }
  }
}
