package dev.weir.streaming.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Text;
import dev.weir.streaming.DStream;
import dev.weir.streaming.InvalidJobException;
import dev.weir.streaming.Sources;
import dev.weir.streaming.StreamingContext;
import dev.weir.streaming.connector.Source;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TwoSourcesTest {
  @TempDir Path folder;

  @Test
  void twoStreamsNeedNoNamesWithoutACheckpoint() throws Exception {
    assertThat(start(LineJob.settings(), Streams.of("a"), Streams.of("b"), false).finish())
        .containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void twoStreamsInOneCheckpointAreRefusedUntilOneIsNamed() throws Exception {
    Source<Text> first = Streams.of("a");
    Source<Text> second = Streams.of("b");
    assertThatThrownBy(() -> start(LineJob.settings(folder), first, second, false))
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContaining("named(..)");

    assertThat(start(LineJob.settings(folder), first, second, true).finish())
        .containsExactlyInAnyOrder("a", "b");
    assertThat(start(LineJob.settings(folder), Streams.of(""), Streams.of("c"), true).finish())
        .containsExactly("c");
  }

  @Test
  void twoSourcesThatShareAFileAreRefusedUntilOneIsNamed() throws Exception {
    TextFiles files = new TextFiles(folder);
    files.write("a.txt", "a\n");
    // Read a line at a time, one source is through this file before the other comes to it.
    Source<Text> last = Sources.files(files.write("b.txt", "b\n").toString(), Text::fromUtf8);
    StreamingContext.Builder settings = LineJob.settings(folder).maxBatch(1);

    assertThatThrownBy(() -> start(settings, files.source(), last, false))
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContainingAll("b.txt", "named(..)");

    assertThat(start(settings, files.source(), last, true).finish())
        .containsExactlyInAnyOrder("a", "b", "b");
  }

  private static LineJob start(
      StreamingContext.Builder settings, Source<Text> first, Source<Text> second, boolean named)
      throws InterruptedException {
    LineJob job = new LineJob(settings);
    DStream<Text> newer = job.context.read(second);
    return job.collect(job.context.read(first))
        .collect(named ? newer.named("newer") : newer)
        .start();
  }
}
