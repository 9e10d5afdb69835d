package dev.weir.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The real {@code ./weir} command, started as a user starts it. */
public final class WeirProcess implements AutoCloseable {
  public static final Path PROJECT = Path.of("").toAbsolutePath().getParent();

  /** Far longer than anything takes; it only turns a hang into a failure. */
  public static final Duration PATIENCE = Duration.ofSeconds(90);

  private final Process process;
  private final Path out;
  private final Path err;

  private WeirProcess(ProcessBuilder command) throws IOException {
    out = Files.createTempFile("weir-test-", ".out");
    err = Files.createTempFile("weir-test-", ".err");
    process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  /** What a process that has ended left behind. */
  public record Result(int status, String out, String err) {}

  /** Returns the command, to be changed before {@link #start(ProcessBuilder)}. */
  public static ProcessBuilder command(Path workingFolder, Object... args) {
    List<String> words = new ArrayList<>(List.of(PROJECT.resolve("weir").toString()));
    Stream.of(args).forEach(arg -> words.add(arg.toString()));
    ProcessBuilder command = new ProcessBuilder(words).directory(workingFolder.toFile());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    // Runs this short are over before the optimizing compiler pays off.
    command.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    return command;
  }

  public static WeirProcess start(ProcessBuilder command) throws IOException {
    return new WeirProcess(command);
  }

  public static WeirProcess start(Path workingFolder, Object... args) throws IOException {
    return start(command(workingFolder, args));
  }

  /** Runs the command to its end, with empty standard input. */
  public static Result run(Path workingFolder, Object... args)
      throws IOException, InterruptedException {
    return run(command(workingFolder, args), new byte[0]);
  }

  public static Result run(ProcessBuilder command, byte[] input)
      throws IOException, InterruptedException {
    try (WeirProcess weir = start(command)) {
      try (OutputStream in = weir.input()) {
        in.write(input);
      }
      return weir.awaitExit();
    }
  }

  public OutputStream input() {
    return process.getOutputStream();
  }

  public String out() {
    return read(out);
  }

  public String err() {
    return read(err);
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public long pid() {
    return process.pid();
  }

  /** Waits for a condition, and fails with the process's messages if it ends or hangs first. */
  public void await(String what, Callable<Boolean> condition) throws Exception {
    Patience.await(() -> what + ". Standard error:\n" + err(), process::isAlive, condition);
  }

  public Result awaitExit() throws InterruptedException {
    if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
      throw new AssertionError("The process does not end. Standard error:\n" + err());
    }
    return new Result(process.exitValue(), out(), err());
  }

  /** Sends SIGTERM, and waits for the end. */
  public Result terminate() throws InterruptedException {
    process.toHandle().destroy();
    return awaitExit();
  }

  /** Sends SIGKILL, and waits for the end. */
  public Result kill() throws InterruptedException {
    process.toHandle().destroyForcibly();
    return awaitExit();
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly().onExit().join();
    Files.deleteIfExists(out);
    Files.deleteIfExists(err);
  }
}
