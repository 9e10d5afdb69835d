package dev.weir.streaming.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.Text;
import dev.weir.streaming.StreamingContext;
import dev.weir.streaming.connector.Backlog;
import dev.weir.streaming.connector.Feed;
import dev.weir.streaming.connector.FeedContext;
import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.Positions;
import dev.weir.streaming.connector.Source;
import dev.weir.streaming.connector.Split;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RereadTest {
  @TempDir Path folder;
  private final List<InputRange> ranges = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"UTF-8, UTF-8", "UTF-16, UTF-16", "UTF-8, windows-1252", "windows-1252, UTF-8"})
  void rangesOfFilesGiveTheSameRecordsAgain(Charset first, Charset later) throws Exception {
    TextFiles files = new TextFiles(folder);
    List<String> lines = TextFiles.numberedLines(60);
    files.write("a.txt", String.join("\r\n", lines.subList(0, 25)).getBytes(first));
    files.write("b.gz", String.join("\n", lines.subList(25, 58)).getBytes(first));
    files.write("c.gz", String.join("\r", lines.subList(58, 60)).getBytes(first));

    assertThat(read(LineJob.settings().encoding(first).maxBatch(50), files.source()))
        .isEqualTo(lines);
    assertThat(reread(LineJob.settings().encoding(later), files.source())).isEqualTo(lines);
  }

  @Test
  void rangesOfTheInputLogGiveTheSameRecordsAgain() throws Exception {
    List<String> lines = TextFiles.numberedLines(30_000);

    assertThat(read(LineJob.settings(folder).maxBatch(1), Streams.of(String.join("\n", lines))))
        .isEqualTo(lines);
    assertThat(ranges).hasSizeGreaterThan(2);
    assertThat(reread(LineJob.settings(folder), Streams.of(""))).isEqualTo(lines);
  }

  private List<String> read(StreamingContext.Builder settings, Source<Text> source)
      throws InterruptedException {
    return LineJob.readAll(settings, new Wrapped(source, feed -> new Recording(feed, ranges)));
  }

  private List<String> reread(StreamingContext.Builder settings, Source<Text> source)
      throws InterruptedException {
    return LineJob.readAll(settings, new Wrapped(source, feed -> new Rereading(feed, ranges)));
  }

  private record Wrapped(Source<Text> source, UnaryOperator<Feed<Text>> wrapper)
      implements Source<Text> {
    @Override
    public boolean ends() {
      return true;
    }

    @Override
    public Feed<Text> open(FeedContext context) throws InterruptedException {
      return wrapper.apply(source.open(context));
    }
  }

  private interface Wrapper extends Feed<Text> {
    Feed<Text> feed();

    @Override
    default List<Split<Text>> reread(List<InputRange> ranges) {
      return feed().reread(ranges);
    }

    @Override
    default void close() {
      feed().close();
    }
  }

  private record Recording(Feed<Text> feed, List<InputRange> ranges) implements Wrapper {
    @Override
    public List<Split<Text>> plan(Positions positions, long expectedBytes) {
      return feed.plan(positions, expectedBytes);
    }

    @Override
    public Backlog afterRead(List<InputRange> read, Positions positions)
        throws IOException, InterruptedException {
      // As in a commit, the adjoining ranges of a partition become one.
      Map<String, InputRange> joined = new LinkedHashMap<>();
      for (InputRange range : read) {
        joined.merge(
            range.partition(),
            range,
            (a, b) -> new InputRange(a.partition(), a.from(), b.to(), 0, 0, 0));
      }
      ranges.addAll(joined.values());
      return feed.afterRead(read, positions);
    }

    @Override
    public void committed(Positions positions) {
      feed.committed(positions);
    }
  }

  /** Reads all the ranges again, as its only batch. */
  private record Rereading(Feed<Text> feed, List<InputRange> ranges) implements Wrapper {
    @Override
    public List<Split<Text>> plan(Positions positions, long expectedBytes) {
      return reread(ranges);
    }

    @Override
    public Backlog afterRead(List<InputRange> read, Positions positions) {
      return new Backlog(0, 0, true);
    }
  }
}
