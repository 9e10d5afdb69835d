package dev.weir.streaming.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weir.batch.internal.support.Quietly;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.RecordInput;
import dev.weir.streaming.connector.Split;
import dev.weir.streaming.connector.SplitContext;
import dev.weir.streaming.connector.SplitReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pieces of files, read one after the other. */
record FileSplit<T>(List<Piece> pieces, InputFormat<T> format) implements Split<T> {
  @Override
  public List<String> preferredHosts() {
    InputFile first = pieces.get(0).file();
    try {
      return first.storage().hosts(first.path(), pieces.get(0).start());
    } catch (IOException e) {
      throw first.unreadable(e);
    }
  }

  @Override
  public SplitReader open(SplitContext<T> context) {
    RecordInput out = context.input(format, UTF_8);
    return new SplitReader() {
      private final List<InputRange> ranges = new ArrayList<>();
      private @Nullable SplitReader current;

      @Override
      public boolean read() {
        Piece piece = pieces.get(ranges.size());
        try {
          if (current == null) {
            current = piece.open(context, out);
          }
          if (!current.read()) {
            ranges.add(current.ranges().get(0));
            close();
          }
        } catch (IOException e) {
          throw piece.file().unreadable(e);
        }
        return ranges.size() < pieces.size();
      }

      @Override
      public String place() {
        return requireNonNull(current).place();
      }

      @Override
      public List<InputRange> ranges() {
        return ranges;
      }

      @Override
      public void close() {
        Quietly.close(current);
        current = null;
      }
    };
  }
}
