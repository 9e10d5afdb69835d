package dev.weir.cli;

import dev.weir.batch.Text;
import dev.weir.connectors.Formats;
import dev.weir.streaming.connector.Source;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "wordcount",
    description = "Counts the words in a file, a socket or a topic, as they come.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  weir wordcount book.txt --top 10",
      "  weir wordcount socket://localhost:9999",
      "  weir wordcount kafka://localhost:9092/lines --to kafka://localhost:9092/counts --checkpoint state"
    })
final class WordCountCommand implements JobCommand {
  @Parameters(
      paramLabel = "SOURCE",
      arity = "1..*",
      description =
          "Files or globs (.gz too), - for standard input, kafka://host:port/topic[,topic], socket://host:port or listen://host:port.")
  List<String> sources = new ArrayList<>();

  @Mixin final WordCount job;

  WordCountCommand(Terminal terminal, Shutdown shutdown) {
    this.job = new WordCount(terminal, shutdown);
  }

  @Override
  public void run() throws InterruptedException {
    Source<Text> source = Endpoints.source(sources, Formats.text(), job.kafka);
    for (String sink : job.sinks) {
      Endpoints.refuseLoop(sources.get(0), sink);
    }
    if (sources.contains(Endpoints.STANDARD_STREAM)) {
      job.terminal.readsInput();
    }
    job.run(source, source.ends());
  }
}
