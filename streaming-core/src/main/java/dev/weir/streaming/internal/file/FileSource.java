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
import dev.weir.streaming.internal.read.JobFeedContext;
import dev.weir.streaming.internal.setup.BadRecords;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.PatternSyntaxException;

/** The lines of the files that some patterns match when the job starts. */
public record FileSource<T>(Storage storage, List<String> patterns, InputFormat<T> format)
    implements Source<T> {
  @Override
  public boolean ends() {
    return true;
  }

  @Override
  public Feed<T> open(FeedContext context) {
    Map<String, StoredFile> matches = new LinkedHashMap<>();
    patterns.forEach(pattern -> expand(pattern).forEach(found -> matches.put(found.path(), found)));
    List<InputFile> files =
        matches.values().stream()
            .map(found -> InputFile.of(storage, found, context.encoding()))
            .toList();
    FileStarts starts = new FileStarts(storage, files, context.saved());
    BadRecords badRecords = ((JobFeedContext) context).badRecords();
    starts
        .starts()
        .forEach(
            (file, start) -> {
              if (file.grewInMidLine(start)) {
                badRecords.handle(
                    () ->
                        file.path()
                            + " has grown in the middle of a line that was read as its last, so the rest of that line cannot be read",
                    "Start over with another --checkpoint folder",
                    null);
              }
            });
    return new FileFeed<>(starts, format, context.parallelism());
  }

  private List<StoredFile> expand(String pattern) {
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
