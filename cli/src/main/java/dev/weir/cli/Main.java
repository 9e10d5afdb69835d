package dev.weir.cli;

import dev.weir.batch.WeirException;
import dev.weir.streaming.InvalidJobException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The {@code weir} command. It exits with 0 on success or a clean stop, 1 on failure and 2 on wrong
 * usage.
 */
@Command(
    name = "weir",
    description = "Runs stream jobs in micro-batches, with exactly-once output.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100,
    synopsisSubcommandLabel = "COMMAND")
public final class Main {
  private static final int FAILURE = 1;
  private static final int WRONG_USAGE = 2;

  private Main() {}

  /** Runs the command, and ends the process. */
  public static void main(String[] args) {
    Shutdown shutdown = Shutdown.install();
    int status = FAILURE;
    try {
      status = run(args, new Terminal(), shutdown);
    } finally {
      shutdown.exit(status);
    }
  }

  private static int run(String[] args, Terminal terminal, Shutdown shutdown) {
    WordCountCommand wordCount = new WordCountCommand(terminal, shutdown);
    DemoCommand demo = new DemoCommand(terminal, shutdown);
    CommandLine parser =
        new CommandLine(new Main())
            .addSubcommand(wordCount)
            .addSubcommand(demo)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true);
    boolean verbose = List.of(args).contains("--verbose");
    Logging.setUp(terminal, verbose);
    try {
      CommandLine.ParseResult parsed = parser.parseArgs(args);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return 0;
      }
      if (!parsed.hasSubcommand()) {
        parser.usage(System.err);
        return WRONG_USAGE;
      }
      ((JobCommand) parsed.subcommand().commandSpec().userObject()).run();
      return 0;
    } catch (ParameterException e) {
      System.err.println("weir: " + describe(e));
      return WRONG_USAGE;
    } catch (Throwable e) {
      System.err.println("weir: " + describe(e, verbose));
      if (verbose) {
        e.printStackTrace(System.err);
      }
      return e instanceof InvalidJobException ? WRONG_USAGE : FAILURE;
    }
  }

  private static String describe(ParameterException e) {
    String help = " See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
    if (e instanceof UnmatchedArgumentException unmatched) {
      // Only the name: what follows a mistyped option may be a secret.
      String word = unmatched.getUnmatched().get(0).split("=", 2)[0];
      List<String> guesses = unmatched.getSuggestions();
      return "'"
          + word
          + "' is not expected here."
          + (guesses.isEmpty()
              ? help
              : " Did you mean "
                  + String.join(" or ", guesses.subList(0, Math.min(2, guesses.size())))
                  + "?");
    }
    return String.valueOf(e.getMessage()).replaceFirst("\\.?$", ".") + help;
  }

  private static String describe(Throwable failure, boolean verbose) {
    if (failure instanceof WeirException) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof OutOfMemoryError) {
      return "The job needs more than its %d MiB of heap. Give it more, as in JAVA_OPTS=-Xmx8g."
          .formatted(Runtime.getRuntime().maxMemory() >> 20);
    }
    return "Unexpected failure: "
        + failure
        + (verbose ? "" : ". Run again with --verbose to see where.");
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"weir " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
