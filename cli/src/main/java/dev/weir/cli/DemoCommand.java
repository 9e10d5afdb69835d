package dev.weir.cli;

import dev.weir.connectors.Formats;
import dev.weir.streaming.Sources;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "demo",
    description = "Counts the words of a built-in text, live, until Ctrl-C. It needs nothing else.",
    footerHeading = "%nExample:%n",
    footer = "  weir demo --top 10")
final class DemoCommand implements JobCommand {
  @Mixin final WordCount job;

  DemoCommand(Terminal terminal, Shutdown shutdown) {
    this.job = new WordCount(terminal, shutdown);
  }

  @Override
  public void run() throws InterruptedException {
    boolean once = job.options.untilEnd;
    job.normalize = true;
    job.run(Sources.stream("the demo's text", () -> DemoText.open(once), Formats.text()), false);
  }
}
