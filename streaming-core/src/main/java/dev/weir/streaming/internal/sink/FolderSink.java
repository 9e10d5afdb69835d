package dev.weir.streaming.internal.sink;

import dev.weir.batch.WeirException;
import dev.weir.batch.io.FolderStorage;
import dev.weir.streaming.connector.OutputFormat;
import dev.weir.streaming.connector.WriterId;
import dev.weir.streaming.internal.publish.HoldingSink;
import java.io.IOException;

/** Lines in part files, each of which appears whole once it is old or large enough. */
public record FolderSink<T>(
    FolderStorage storage, String folder, OutputFormat<T> format, long rollMillis, long rollBytes)
    implements HoldingSink<T> {

  public FolderSink {
    folder = storage.absolute(folder);
  }

  @Override
  public String name() {
    return folder;
  }

  @Override
  public Writer open(WriterId id) throws IOException {
    if (storage.find(folder).filter(found -> !found.isFolder()).isPresent()) {
      throw new WeirException(
          "Cannot write to " + folder + ", which is a file. Name a folder for the part files.");
    }
    return new FolderWriter(this, new FolderNames(id), storage.list(folder));
  }
}
