package dev.weir.streaming.internal.file;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.files.Glob;
import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.io.Storage;
import dev.weir.batch.io.StoredFile;
import dev.weir.streaming.connector.Feed;
import dev.weir.streaming.connector.FeedContext;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/** The lines of the files that a pattern matches when the job starts. */
public record FileSource<T>(Storage storage, String pattern, InputFormat<T> format)
    implements Source<T> {
  @Override
  public boolean ends() {
    return true;
  }

  @Override
  public Feed<T> open(FeedContext context) {
    List<InputFile> files = new ArrayList<>();
    for (StoredFile found : expand()) {
      InputFile file =
          new InputFile(storage, found.path(), found.size(), context.encoding().name());
      file.checkUnchanged(FilePosition.parse(context.saved().of(file.partition())));
      files.add(file);
    }
    return new FileFeed<>(files, format, context.parallelism());
  }

  private List<StoredFile> expand() {
    List<StoredFile> found;
    try {
      found = Glob.expand(storage, pattern);
    } catch (PatternSyntaxException e) {
      throw new WeirException(
          "No file is called %s, and it is not a valid glob: %s. Check the path."
              .formatted(pattern, e.getDescription()),
          e);
    } catch (IOException e) {
      throw new WeirException(
          "Cannot read %s: %s. Check the path.".formatted(pattern, Causes.describe(e)), e);
    }
    if (found.isEmpty()) {
      throw new WeirException(
          "No file matches %s. Check the path.".formatted(storage.absolute(pattern)));
    }
    if (found.get(0).isFolder()) {
      throw new WeirException(
          "%s is a folder. To read the files in it, give '%s/*'."
              .formatted(pattern, found.get(0).path()));
    }
    return found;
  }
}
