package dev.weir.streaming.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.Text;
import dev.weir.batch.io.ByteInput;
import dev.weir.streaming.DStream;
import dev.weir.streaming.Sinks;
import dev.weir.streaming.StreamingContext;
import dev.weir.streaming.connector.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** One run of a job that collects the lines which its sources publish. */
final class LineJob implements AutoCloseable {
  static final int LINE_BYTES_MAX = 16 << 20;

  final StreamingContext context;
  private final List<String> lines = new ArrayList<>();
  private final CountDownLatch released = new CountDownLatch(1);
  private int sinks;

  LineJob(StreamingContext.Builder settings) {
    context = settings.build();
  }

  static StreamingContext.Builder settings() {
    return StreamingContext.builder().threads(2).interval(Duration.ofMillis(5));
  }

  static StreamingContext.Builder settings(Path folder) {
    return settings().checkpoint(folder.resolve("checkpoint").toString());
  }

  static LineJob start(StreamingContext.Builder settings, Source<Text> source)
      throws InterruptedException {
    LineJob job = new LineJob(settings);
    return job.collect(job.context.read(source)).start();
  }

  LineJob start() throws InterruptedException {
    try {
      context.start();
      return this;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Starts a job that is stuck on its first record until it is {@linkplain #release released}. */
  static LineJob startHeld(StreamingContext.Builder settings, Source<Text> source)
      throws InterruptedException {
    LineJob job = new LineJob(settings);
    return job.collect(job.context.read(source).map(job::onceReleased)).start();
  }

  private Text onceReleased(Text line) throws InterruptedException {
    released.await();
    return line;
  }

  void release() {
    released.countDown();
  }

  static List<String> readAll(StreamingContext.Builder settings, Source<Text> source)
      throws InterruptedException {
    return start(settings, source).finish();
  }

  LineJob collect(DStream<Text> stream) {
    stream.writeTo(Sinks.display("lines-" + sinks++, (line, out) -> out.print(line), this::add));
    return this;
  }

  private synchronized void add(List<ByteInput> records) {
    for (ByteInput record : records) {
      lines.add(new String(record.array(), record.position(), record.remaining(), UTF_8));
    }
    notifyAll();
  }

  synchronized List<String> lines() {
    return List.copyOf(lines);
  }

  synchronized void awaitLines(int count) throws InterruptedException {
    while (lines.size() < count) {
      wait();
    }
  }

  /** Waits for the job to end, closes it, and returns its lines or throws its failure. */
  List<String> finish() throws InterruptedException {
    try (context) {
      context.awaitTermination();
      return lines();
    }
  }

  List<String> stop() throws InterruptedException {
    context.requestStop();
    return finish();
  }

  @Override
  public void close() {
    release();
    context.close();
  }
}
