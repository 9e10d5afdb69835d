package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.streaming.BadRecordPolicy;
import dev.weir.streaming.StreamingContext;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every job. One that is not given keeps the library's default. */
final class JobOptions {
  @Option(
      names = "--checkpoint",
      paramLabel = "DIR",
      description = "Keep progress and state there, and resume from it.")
  @Nullable String checkpoint;

  @Option(
      names = "--until-end",
      description =
          "Stop once all that the source held at the start is published; for sockets, when the senders hang up.")
  boolean untilEnd;

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      converter = Units.Time.class,
      description = "How often a batch starts (default: 100ms).")
  @Nullable Duration interval;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Tasks at once (default: one for each core).")
  @Nullable Integer threads;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = Units.Size.class,
      description = "Budget for state and buffers (default: half of the heap, up to 2g).")
  @Nullable Long memory;

  @Option(
      names = "--max-batch",
      paramLabel = "SIZE",
      converter = Units.Size.class,
      description = "Most input in one batch (default: 256m).")
  @Nullable Long maxBatch;

  @Option(
      names = "--retain",
      paramLabel = "TIME",
      converter = Units.Time.class,
      description = "How long the checkpoint keeps past batches (default: 1h).")
  @Nullable Duration retain;

  @Option(
      names = "--retain-size",
      paramLabel = "SIZE",
      converter = Units.Size.class,
      description = "How much of them it keeps (default: 2g).")
  @Nullable Long retainSize;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      converter = Units.Encoding.class,
      description = "The input's encoding (default: UTF-8).")
  Charset encoding = UTF_8;

  @Option(
      names = "--on-bad-record",
      paramLabel = "fail|skip",
      description = "What to do with a record that cannot be read or written (default: fail).")
  BadRecordPolicy badRecords = BadRecordPolicy.FAIL;

  @Option(
      names = "--wait-for-lock",
      description = "Wait for a checkpoint that another job is using.")
  boolean waitForLock;

  @Option(
      names = "--drop-output",
      paramLabel = "SINK",
      description = "Give up committed output that cannot be published to this sink.")
  List<String> droppedOutputs = new ArrayList<>();

  @Option(names = "--no-ui", description = "Serve no dashboard.")
  boolean noUi;

  @Option(names = "--verbose", description = "Add stack traces, and the warnings of libraries.")
  boolean verbose;

  StreamingContext build() {
    StreamingContext.Builder builder =
        StreamingContext.builder()
            .untilEnd(untilEnd)
            .encoding(encoding)
            .onBadRecord(badRecords)
            .waitForLock(waitForLock);
    Optional.ofNullable(checkpoint).ifPresent(builder::checkpoint);
    Optional.ofNullable(interval).ifPresent(builder::interval);
    Optional.ofNullable(threads).ifPresent(builder::threads);
    Optional.ofNullable(memory).ifPresent(builder::memory);
    Optional.ofNullable(maxBatch).ifPresent(builder::maxBatch);
    Optional.ofNullable(retain).ifPresent(builder::retain);
    Optional.ofNullable(retainSize).ifPresent(builder::retainSize);
    for (String sink : droppedOutputs) {
      // Either the name that a refusal gave, or what was given to --to.
      builder.dropOutput(sink).dropOutput(Endpoints.sinkName(sink));
    }
    return builder.build();
  }
}
