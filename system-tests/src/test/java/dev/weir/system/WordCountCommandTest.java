package dev.weir.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.system.WeirProcess.Result;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordCountCommandTest {
  @TempDir Path folder;

  private Result count(String input, Object... options) throws Exception {
    ProcessBuilder command = WeirProcess.command(folder, "wordcount", "-");
    Stream.of(options).forEach(option -> command.command().add(option.toString()));
    return WeirProcess.run(command, input.getBytes(UTF_8));
  }

  private static void send(WeirProcess weir, OutputStream to, String line, String expected)
      throws Exception {
    to.write((line + "\n").getBytes(UTF_8));
    to.flush();
    weir.await(expected, () -> weir.out().contains(expected));
  }

  @Test
  void aRunThatEndsPrintsOnlyItsTotalsByFallingCountAndThenByWord() throws Exception {
    assertThat(count("\uFEFFbee  ant\r\n\r\ncow\tbee\u3000Ant é", "--no-ui"))
        .isEqualTo(new Result(0, "bee\t2\nAnt\t1\nant\t1\ncow\t1\né\t1\n", ""));
  }

  @Test
  void normalizesAndKeepsTheTop() throws Exception {
    assertThat(count("Don't, DON’T! -- «Été» été. b", "--normalize", "--top", 2).out())
        .isEqualTo("dont\t2\nété\t2\n");
  }

  @Test
  void totalsIncludeEarlierRunsOfTheCheckpoint() throws Exception {
    count("ant ant bee", "--checkpoint", "state");
    assertThat(count("bee bee", "--checkpoint", "state", "--threads", 3).out())
        .isEqualTo("bee\t3\nant\t2\n");
  }

  @Test
  void readsSeveralFilesOnceEach() throws Exception {
    Files.writeString(folder.resolve("a.txt"), "ant bee");
    Files.writeString(folder.resolve("b.txt"), "bee");
    assertThat(WeirProcess.run(folder, "wordcount", "b.txt", "*.txt").out())
        .isEqualTo("bee\t2\nant\t1\n");
  }

  @Test
  void aFolderThatMovesWithItsCheckpointIsNotCountedAgain() throws Exception {
    Path before = Files.createDirectory(folder.resolve("before"));
    Files.writeString(before.resolve("log"), "ant\n".repeat(1000));
    WeirProcess.run(before, "wordcount", "log", "--checkpoint", "state");

    Path after = Files.move(before, folder.resolve("after"));
    Files.writeString(after.resolve("log"), "ant\n", StandardOpenOption.APPEND);
    assertThat(WeirProcess.run(after, "wordcount", "log", "--checkpoint", "state").out())
        .isEqualTo("ant\t1001\n");
  }

  @Test
  void writesToTheConsoleAndSeveralFoldersWithinASmallBudget() throws Exception {
    Random random = new Random(1);
    String text =
        IntStream.range(0, 200_000)
            .mapToObj(i -> "w" + random.nextInt(60_000) + (i % 9 == 0 ? "\n" : " "))
            .collect(Collectors.joining());
    Files.writeString(folder.resolve("book.txt"), text);
    ProcessBuilder command =
        WeirProcess.command(
            folder, "wordcount", "b*.txt", "--to", "a", "--to", "-", "--to", "b", "--memory", "1m");

    Result result = WeirProcess.run(command, new byte[0]);

    assertThat(result.err()).isEmpty();
    assertThat(Counts.last(result.out().lines().toList())).isEqualTo(Counts.of(text));
    assertThat(Counts.last(Counts.partLines(folder.resolve("a")))).isEqualTo(Counts.of(text));
    assertThat(Counts.partLines(folder.resolve("b")))
        .isEqualTo(Counts.partLines(folder.resolve("a")));
  }

  @Test
  void anEndlessJobPrintsEachBatchAndASignalStopsItCleanly() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        WeirProcess weir =
            WeirProcess.start(
                folder,
                "wordcount",
                "socket://127.0.0.1:" + server.getLocalPort(),
                "--to",
                "-",
                "--to",
                "out",
                "--checkpoint",
                "state");
        Socket client = server.accept()) {
      send(weir, client.getOutputStream(), "ant ant", "ant\t2\n");
      send(weir, client.getOutputStream(), "ant", "ant\t3\n");

      assertThat(weir.terminate()).isEqualTo(new Result(0, "ant\t2\nant\t3\n", ""));
      assertThat(Counts.partLines(folder.resolve("out"))).containsExactly("ant\t2", "ant\t3");
    }
  }

  @Test
  void aSignalWhileConnectingIsACleanStop() throws Exception {
    try (Socket unanswered = new Socket()) {
      unanswered.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      try (WeirProcess weir =
          WeirProcess.start(
              folder, "wordcount", "socket://127.0.0.1:" + unanswered.getLocalPort())) {
        weir.await("the warning", () -> weir.err().contains("Waiting for a server at 127.0.0.1"));
        assertThat(weir.terminate().status()).isZero();
      }
    }
  }

  @Test
  void aSecondProcessIsRefusedOrWaitsAndADeadOwnerNeedsNoCleanUp() throws Exception {
    Files.writeString(folder.resolve("more.txt"), "weir weir");
    try (WeirProcess owner = WeirProcess.start(folder, "demo", "--checkpoint", "state")) {
      owner.await("counts", () -> owner.out().contains("the\t"));
      Result refused = WeirProcess.run(folder, "wordcount", "more.txt", "--checkpoint", "state");
      assertThat(refused.status()).isEqualTo(1);
      assertThat(refused.err())
          .contains("in use by another running job", "--wait-for-lock")
          .hasLineCount(1);

      try (WeirProcess impatient =
              WeirProcess.start(folder, "demo", "--checkpoint", "state", "--wait-for-lock");
          WeirProcess heir =
              WeirProcess.start(
                  folder, "wordcount", "more.txt", "--checkpoint", "state", "--wait-for-lock")) {
        impatient.await("the notice", () -> impatient.err().contains("Waiting for the job"));
        assertThat(impatient.terminate().status()).isZero();
        heir.await("the notice", () -> heir.err().contains("Waiting for the job"));
        owner.kill();

        Result result = heir.awaitExit();
        assertThat(result.status()).isZero();
        assertThat(Counts.last(result.out().lines().toList())).containsKeys("the", "weir");
      }
    }
  }

  @Test
  void aTerminalGetsATableAndProgressThatInputCannotSteer() throws Exception {
    ProcessBuilder command = WeirProcess.command(folder, "wordcount", "-");
    command
        .environment()
        .merge("JAVA_OPTS", " -Dweir.terminal.out=true -Dweir.terminal.err=true", String::concat);
    try (WeirProcess weir = WeirProcess.start(command)) {
      send(weir, weir.input(), "ant ant \033]0;title\007", "      2  ####################  ant\n");
      weir.await("progress", () -> weir.out().contains("batch 1 | 1 records"));
      assertThat(weir.terminate().out())
          .contains("\uFFFD]0;title\uFFFD")
          .doesNotContain("\033]", "\007");
    }
  }

  @Test
  void aReaderThatHasEnoughEndsTheJobQuietly() throws Exception {
    ProcessBuilder command = WeirProcess.command(folder, "demo");
    command.command(
        "sh",
        "-c",
        "{ \"$0\" demo; echo \"status $?\" >&2; } | head -n 1",
        command.command().get(0));
    Result result = WeirProcess.run(command, new byte[0]);
    assertThat(result.out()).matches("[a-z]+\t\\d+\n");
    assertThat(result.err()).isEqualTo("status 0\n");
  }

  @Test
  void invalidBytesNameTheirPlaceAndTheCheckpointResumes() throws Exception {
    Files.writeString(
        folder.resolve("menu.txt"), "tea\n".repeat(500) + "café\n", StandardCharsets.ISO_8859_1);
    Result failed =
        WeirProcess.run(
            folder, "wordcount", "menu.txt", "--checkpoint", "state", "--max-batch", 500);
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.out()).isEmpty();
    assertThat(failed.err()).contains("menu.txt, line 501,", "--encoding").hasLineCount(1);

    assertThat(
            WeirProcess.run(
                folder, "wordcount", "menu.txt", "--checkpoint", "state", "--encoding", "latin1"))
        .isEqualTo(new Result(0, "tea\t500\ncafé\t1\n", ""));
  }

  @Test
  void aLineWithoutEndIsRefusedAndWhatCameBeforeIsKept() throws Exception {
    Result failed = count("ant\n" + "x".repeat((16 << 20) + 1), "--checkpoint", "state");
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.err())
        .contains("Line 2 from standard input is longer than the limit of 16 MiB");
    assertThat(count("ant", "--checkpoint", "state").out()).isEqualTo("ant\t2\n");
  }

  @Test
  void loggedLinesThatAnotherSourceLeavesUnreadAreNamedAndKept() throws Exception {
    Result failed =
        WeirProcess.run(
            WeirProcess.command(folder, "wordcount", "-", "--checkpoint", "state"),
            "café\n".getBytes(StandardCharsets.ISO_8859_1));
    assertThat(failed.err()).contains("standard input up to line 1", "Do not send it again");
    Files.writeString(folder.resolve("a.txt"), "tea");

    assertThat(WeirProcess.run(folder, "wordcount", "a.txt", "--checkpoint", "state").err())
        .contains("no batch has read");
    assertThat(count("", "--checkpoint", "state", "--encoding", "latin1").out())
        .isEqualTo("café\t1\ntea\t1\n");
  }

  @Test
  void onlyVerboseAddsAStackTrace() throws Exception {
    assertThat(WeirProcess.run(folder, "wordcount", "missing.txt"))
        .isEqualTo(
            new Result(
                1,
                "",
                "weir: No file matches "
                    + folder.toRealPath()
                    + "/missing.txt. Check the path.\n"));
    assertThat(WeirProcess.run(folder, "wordcount", "missing.txt", "--verbose").err())
        .contains("\tat dev.weir.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "wordcout -|Did you mean wordcount?",
        "wordcount|SOURCE",
        "wordcount - --interval 5|a duration such as",
        "wordcount - --threads 0|use from 1 to 1024",
        "wordcount - --from latest|kafka:// sources only",
        "wordcount - --to out --to ./out|twice",
        "wordcount - --to out --checkpoint out|its own folder",
        "wordcount kafka://127.0.0.1:1/a,b --to kafka://127.0.0.1:1/b --until-end|its own output",
        "wordcount kafka://127.0.0.1|kafka://host:port/topic",
        "wordcount listen://127.0.0.1:1 --to out|Add --checkpoint DIR"
      })
  void wrongUsageIsOneLineAndStatus2(String args, String remedy) throws Exception {
    Result result = WeirProcess.run(folder, (Object[]) args.split(" ", -1));
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(remedy).hasLineCount(1);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void namesItsVersion() throws Exception {
    assertThat(WeirProcess.run(folder, "--version").out()).matches("weir \\d+\\.\\d+\\.\\d+\\S*\n");
  }
}
