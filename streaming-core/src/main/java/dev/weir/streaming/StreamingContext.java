package dev.weir.streaming;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weir.batch.Text;
import dev.weir.batch.WeirException;
import dev.weir.batch.internal.support.Daemons;
import dev.weir.streaming.connector.Source;
import dev.weir.streaming.internal.graph.JobGraph;
import dev.weir.streaming.internal.graph.SourceStream;
import dev.weir.streaming.internal.loop.Job;
import dev.weir.streaming.internal.setup.Environment;
import dev.weir.streaming.internal.setup.Settings;
import dev.weir.streaming.internal.setup.SystemEnvironment;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One stream job: build it, declare its streams, run it, and close it.
 *
 * <pre>{@code
 * try (StreamingContext context = StreamingContext.builder().checkpoint("state").build()) {
 *   context.read(Sources.socket("localhost", 9999, Text::fromUtf8))
 *       .<Text>mapMulti(Text::forEachWord)
 *       .keyBy(word -> word)
 *       .aggregate(Aggregators.count())
 *       .writeTo(Sinks.folder("counts", (count, out) -> out.print(count)));
 *   context.run();
 * }
 * }</pre>
 *
 * <p>One thread declares the streams; after the start, any thread may call any method.
 */
public final class StreamingContext implements AutoCloseable {
  private final JobGraph graph = new JobGraph();
  private final Job job;

  private StreamingContext(Settings settings, Environment environment) {
    this.job = new Job(graph, settings, environment);
  }

  /** Returns a builder with the default settings. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the stream of a source's records. */
  public <T> DStream<T> read(Source<T> source) {
    return new DStream<>(this, new SourceStream<>(requireNonNull(source, "source")));
  }

  /** Returns the lines that a TCP server sends, as {@link Sources#socket} reads them. */
  public DStream<String> socketTextStream(String host, int port) {
    return read(
        Sources.socket(
            host,
            port,
            (bytes, offset, length) -> Text.fromUtf8(bytes, offset, length).toString()));
  }

  /** Adds a listener, before or after the start. */
  public void addStreamingListener(StreamingListener listener) {
    job.addListener(requireNonNull(listener, "listener"));
  }

  /**
   * Starts the job, and returns once the checkpoint, the sources and the sinks have passed their
   * checks.
   *
   * @throws WeirException if one of them has not
   */
  public void start() throws InterruptedException {
    job.start();
  }

  /**
   * Waits until the input has ended or the job was stopped, and all output is published.
   *
   * @throws WeirException if the job failed
   */
  public void awaitTermination() throws InterruptedException {
    job.awaitEnd(Long.MAX_VALUE);
  }

  /** Like {@link #awaitTermination}, but returns false if the job still runs after this long. */
  public boolean awaitTerminationOrTimeout(Duration timeout) throws InterruptedException {
    return job.awaitEnd(timeout.toMillis());
  }

  /** Starts the job and waits for its end. If the JVM gets SIGTERM or Ctrl-C, it stops cleanly. */
  public void run() throws InterruptedException {
    Thread hook = new Thread(job::stopAndWait, "weir-shutdown");
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      start();
      awaitTermination();
    } finally {
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException shuttingDown) {
        // The hook is running, and ends with the job.
      }
    }
  }

  /**
   * Asks the job to stop, and returns at once. It reads what its sockets have received, commits and
   * publishes. If that takes more than 20 seconds it fails instead, and the next run catches up.
   */
  public void requestStop() {
    job.requestStop();
  }

  /**
   * Stops the job as {@link #requestStop} does, waits for that, and lets go of the checkpoint. From
   * a job's own function or listener, it only asks.
   */
  public void stop() {
    if (Daemons.isCurrent()) {
      job.requestStop();
    } else {
      job.close();
    }
  }

  /** The same as {@link #stop}. */
  @Override
  public void close() {
    stop();
  }

  JobGraph graph() {
    return graph;
  }

  Job job() {
    return job;
  }

  /** The settings of a job. Any of them may change from one run to the next. */
  public static final class Builder {
    private static final long MEMORY_BYTES_MIN = 1 << 20;
    private static final int THREADS_MAX = 1024;

    private Duration interval = Duration.ofMillis(100);
    private @Nullable Path checkpoint;
    private int threads = Runtime.getRuntime().availableProcessors();
    private long memoryBytes = Math.min(2L << 30, Runtime.getRuntime().maxMemory() / 2);
    private long maxBatchBytes = 256L << 20;
    private Duration retain = Duration.ofHours(1);
    private long retainBytes = 2L << 30;
    private Charset encoding = UTF_8;
    private BadRecordPolicy badRecords = BadRecordPolicy.FAIL;
    private boolean untilEnd;
    private boolean waitForLock;
    private final Set<String> droppedOutputs = new HashSet<>();
    private Environment environment = new SystemEnvironment();

    private Builder() {}

    /** Sets how often a batch starts while the job keeps up; 100 ms by default. */
    public Builder interval(Duration interval) {
      require(
          interval.toMillis() >= 1,
          "The interval is %d ms; it must be at least 1 ms.",
          interval.toMillis());
      this.interval = interval;
      return this;
    }

    /** Keeps progress and state in this folder, and resumes from what it holds. */
    public Builder checkpoint(String folder) {
      require(
          !folder.isBlank(),
          "The checkpoint folder has no name; give a path such as \"%s\".",
          "state");
      require(
          !folder.contains("://"), "The checkpoint %s is not a local folder; give a path.", folder);
      this.checkpoint = Path.of(folder);
      return this;
    }

    /** Sets how many tasks run at once; by default, one for each core. */
    public Builder threads(int threads) {
      require(
          threads >= 1 && threads <= THREADS_MAX,
          "%d threads were asked for; use from 1 to 1024.",
          threads);
      this.threads = threads;
      return this;
    }

    /**
     * Sets the budget for state, tables and buffers, past which they spill to disk; by default half
     * of the heap, up to 2 GiB.
     */
    public Builder memory(long bytes) {
      require(
          bytes >= MEMORY_BYTES_MIN,
          "The memory budget is %d bytes; it must be at least 1 MiB.",
          bytes);
      long heapBytes = Runtime.getRuntime().maxMemory();
      require(
          bytes <= heapBytes,
          "The memory budget is more than the JVM's heap of %d MiB; lower it, or raise -Xmx in JAVA_OPTS.",
          heapBytes >> 20);
      this.memoryBytes = bytes;
      return this;
    }

    /** Sets about how much input one batch reads at most; 256 MiB by default. */
    public Builder maxBatch(long bytes) {
      require(bytes >= 1, "The batch limit is %d bytes; it must be at least 1.", bytes);
      this.maxBatchBytes = bytes;
      return this;
    }

    /** Sets for how long the checkpoint keeps past batches; an hour by default. */
    public Builder retain(Duration time) {
      require(!time.isNegative(), "The time to retain is %s; it must not be negative.", time);
      this.retain = time;
      return this;
    }

    /**
     * Sets how much of its past the checkpoint keeps; 2 GiB by default. Current state always stays.
     */
    public Builder retainSize(long bytes) {
      require(bytes >= 0, "The size to retain is %d bytes; it must not be negative.", bytes);
      this.retainBytes = bytes;
      return this;
    }

    /** Sets the encoding of the input's text; UTF-8 by default. Output is always UTF-8. */
    public Builder encoding(Charset encoding) {
      this.encoding = requireNonNull(encoding, "encoding");
      return this;
    }

    /** Sets what happens to a bad record; the job fails by default. */
    public Builder onBadRecord(BadRecordPolicy policy) {
      this.badRecords = requireNonNull(policy, "policy");
      return this;
    }

    /** Sets whether the job ends once all that its sources held at the start is published. */
    public Builder untilEnd(boolean untilEnd) {
      this.untilEnd = untilEnd;
      return this;
    }

    /** Sets whether to wait for a checkpoint that another job is using, rather than fail. */
    public Builder waitForLock(boolean wait) {
      this.waitForLock = wait;
      return this;
    }

    /**
     * Gives up committed output that cannot be published to a sink, because the job no longer has
     * the sink or the sink has lost its marker. Output that can be published still is.
     *
     * @param sink the name that the refusal gave
     */
    public Builder dropOutput(String sink) {
      droppedOutputs.add(sink);
      return this;
    }

    Builder environment(Environment environment) {
      this.environment = environment;
      return this;
    }

    /** Returns a context with these settings and no streams. */
    public StreamingContext build() {
      return new StreamingContext(
          new Settings(
              interval.toMillis(),
              checkpoint,
              threads,
              memoryBytes,
              maxBatchBytes,
              checkpoint == null ? 0 : retain.toMillis(),
              retainBytes,
              encoding,
              badRecords,
              untilEnd,
              waitForLock,
              Set.copyOf(droppedOutputs)),
          environment);
    }

    private static void require(boolean condition, String message, Object value) {
      if (!condition) {
        throw new InvalidJobException(message.formatted(value));
      }
    }
  }
}
