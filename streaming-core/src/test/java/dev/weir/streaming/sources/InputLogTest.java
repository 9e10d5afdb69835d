package dev.weir.streaming.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Text;
import dev.weir.batch.WeirException;
import dev.weir.streaming.BadRecordPolicy;
import dev.weir.streaming.Sinks;
import dev.weir.streaming.connector.Source;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputLogTest {
  private final JobThreads threads = new JobThreads();
  @TempDir Path folder;

  @Test
  void inputThatWasLoggedButNotCommittedIsReadByTheNextRunOnce() throws Exception {
    LineJob failing = new LineJob(LineJob.settings(folder));
    failing.collect(
        failing
            .context
            .read(Streams.of("one\ntwo\n"))
            .map(
                line -> {
                  throw new WeirException("Not today.");
                }));
    assertThatThrownBy(() -> failing.start().finish()).hasMessage("Not today.");

    assertThat(read("three\n")).containsExactly("one", "two", "three");
    assertThat(read("four\n")).containsExactly("four");
  }

  @Test
  void invalidBytesStayInTheLogUntilTheirEncodingIsNamed() throws Exception {
    Source<Text> latin = Streams.of("one\ncafé\n".getBytes(ISO_8859_1));
    assertThatThrownBy(() -> LineJob.readAll(LineJob.settings(folder), latin))
        .hasMessageStartingWith("Line 2 from the pipe is not valid UTF-8.")
        .hasMessageContaining("--encoding");

    Source<Text> more = Streams.of("thé".getBytes(ISO_8859_1));
    assertThat(LineJob.readAll(LineJob.settings(folder).encoding(ISO_8859_1), more))
        .containsExactly("one", "café", "thé");
  }

  @Test
  void theSkipPolicyPassesOverAnEndlessLine() throws Exception {
    Source<Text> source = Streams.of("one\n" + "x".repeat(LineJob.LINE_BYTES_MAX + 9) + "\ntwo");

    assertThat(LineJob.readAll(LineJob.settings().onBadRecord(BadRecordPolicy.SKIP), source))
        .containsExactly("one", "two");
  }

  @Test
  void aJobThatIsRefusedAtTheStartHasConsumedNoInput() throws Exception {
    InputStream in = new ByteArrayInputStream("one\n".getBytes(UTF_8));
    Path notAFolder = Files.createFile(folder.resolve("file"));
    LineJob job = new LineJob(LineJob.settings(folder));
    job.context
        .read(Streams.of(in))
        .writeTo(Sinks.folder(notAFolder.toString(), (line, out) -> out.print(line)));

    assertThatThrownBy(job::start).hasMessageContaining(notAFolder.toString());

    assertThat(threads.survivors()).isEmpty();
    assertThat(in.available()).isEqualTo(4);
  }

  @Test
  void aHeldJobTakesLittleMoreThanItsBufferFromAStream() throws Exception {
    List<String> lines = TextFiles.numberedLines(100_000);
    byte[] text = String.join("\n", lines).getBytes(UTF_8);
    InputStream in = new ByteArrayInputStream(text);

    try (LineJob job = LineJob.startHeld(LineJob.settings().memory(1 << 20), Streams.of(in))) {
      threads.awaitReceiver(Thread.State.WAITING);
      assertThat(text.length - in.available()).isLessThan(300 << 10);

      job.release();
      assertThat(job.finish()).isEqualTo(lines);
    }
  }

  @Test
  void aStopCommitsWhatWasReceivedThoughTheStreamStaysOpen() throws Exception {
    CountDownLatch received = new CountDownLatch(1);
    Semaphore end = new Semaphore(0);
    InputStream silence =
        new ByteArrayInputStream(new byte[0]) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            received.countDown();
            end.acquireUninterruptibly();
            return -1;
          }
        };
    InputStream in =
        new SequenceInputStream(new ByteArrayInputStream("one\n".getBytes(UTF_8)), silence);

    try (LineJob job =
        LineJob.start(LineJob.settings(folder).interval(Duration.ofDays(1)), Streams.of(in))) {
      received.await();
      assertThat(job.stop()).containsExactly("one");
    } finally {
      end.release();
    }

    assertThat(read("two\n")).containsExactly("two");
  }

  private List<String> read(String text) throws InterruptedException {
    return LineJob.readAll(LineJob.settings(folder), Streams.of(text));
  }
}
