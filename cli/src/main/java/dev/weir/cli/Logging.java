package dev.weir.cli;

/**
 * Sends Weir's own messages to standard error as plain lines, and those of libraries only if asked.
 */
final class Logging {
  private static final String PREFIX = "org.slf4j.simpleLogger.";

  private Logging() {}

  /** Must run before any class asks for a logger. */
  static void setUp(Terminal terminal, boolean verbose) {
    System.setErr(terminal.messages());
    // Below warnings, Kafka's clients log their settings.
    setDefault("defaultLogLevel", verbose ? "warn" : "off");
    setDefault("log.dev.weir", verbose ? "debug" : "info");
    setDefault("showThreadName", "false");
    setDefault("showLogName", Boolean.toString(verbose));
  }

  private static void setDefault(String key, String value) {
    System.getProperties().putIfAbsent(PREFIX + key, value);
  }
}
