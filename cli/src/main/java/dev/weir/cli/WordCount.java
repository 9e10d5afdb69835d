package dev.weir.cli;

import dev.weir.batch.Aggregators;
import dev.weir.batch.Pair;
import dev.weir.batch.Text;
import dev.weir.connectors.Formats;
import dev.weir.streaming.DStream;
import dev.weir.streaming.InvalidJobException;
import dev.weir.streaming.RunningAggregate;
import dev.weir.streaming.StreamingContext;
import dev.weir.streaming.connector.OutputFormat;
import dev.weir.streaming.connector.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The word count and its options. Like any user's job, it is written on the public API alone. */
final class WordCount {
  private static final OutputFormat<Pair<Text, Long>> LINE =
      (count, out) -> out.print(count.key()).writeByte('\t').print(count.value());

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Show only the N most frequent words on the console.")
  @Nullable Integer top;

  @Option(names = "--normalize", description = "Lower-case the words, and drop punctuation.")
  boolean normalize;

  @Option(
      names = "--to",
      paramLabel = "SINK",
      description =
          "Where counts go: - (the console; the default), a folder, or kafka://host:port/topic; may repeat.")
  List<String> sinks = new ArrayList<>();

  @Mixin final JobOptions options = new JobOptions();
  @Mixin final KafkaOptions kafka = new KafkaOptions();

  final Terminal terminal;
  private final Shutdown shutdown;

  WordCount(Terminal terminal, Shutdown shutdown) {
    this.terminal = terminal;
    this.shutdown = shutdown;
  }

  void run(Source<Text> source, boolean sourceEnds) throws InterruptedException {
    if (top != null && top < 1) {
      throw new InvalidJobException("--top is " + top + "; it must be at least 1.");
    }
    try (StreamingContext context = options.build()) {
      DStream<Text> lines = context.read(source);
      RunningAggregate<Text, Long> counts =
          (normalize ? lines.map(Normalizer::normalize) : lines)
              .<Text>mapMulti(Text::forEachWord)
              .keyBy(word -> word)
              .aggregate(Aggregators.count())
              .named("wordcount");

      for (String sink : sinks) {
        if (!sink.equals(Endpoints.STANDARD_STREAM)) {
          counts.writeTo(Endpoints.sink(sink, LINE, Pair::key, Formats.text(Pair::value), kafka));
        }
      }
      boolean toConsole = sinks.isEmpty() || sinks.contains(Endpoints.STANDARD_STREAM);
      boolean ends = sourceEnds || options.untilEnd;
      CountsConsole console = new CountsConsole(counts, terminal, top, toConsole, ends);

      shutdown.onSignal(context::requestStop);
      try (ProgressLine progress = new ProgressLine(terminal)) {
        context.addStreamingListener(progress);
        context.start();
        console.showEarlierCounts();
        context.awaitTermination();
      }
      console.showFinalCounts(shutdown.wasSignalled());
    } finally {
      terminal.endLiveView();
    }
  }
}
