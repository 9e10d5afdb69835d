package dev.weir.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs copies of the launcher beside stand-ins for Maven and Java that say how they were called.
 */
class LauncherTest {
  @TempDir Path temp;
  private Path project;
  private Path source;

  @BeforeEach
  void layOutAProjectUnderAPathWithSpaces() throws IOException {
    project = temp.toRealPath().resolve("my projects/weir");
    for (String folder :
        List.of(
            "scripts",
            "batch-core/src/main",
            "batch-core/src/test",
            "checkpoint",
            "streaming-core",
            "connectors",
            "cli")) {
      Files.createDirectories(project.resolve(folder));
    }
    for (String file : List.of("weir", "scripts/launch.sh", "pom.xml")) {
      Files.copy(
          WeirProcess.PROJECT.resolve(file),
          project.resolve(file),
          StandardCopyOption.COPY_ATTRIBUTES);
    }
    source =
        Files.writeString(
            Files.createDirectories(project.resolve("batch-core/src/main/java")).resolve("A.java"),
            "");
    script(
        "tools/mvn",
        "echo compiling; cat >/dev/null; mkdir -p cli/target/lib; touch cli/target/weir-cli.jar");
    script("my jdk/bin/java", "echo $$; printf '%s\\n' \"$@\"; cat");
  }

  private void script(String path, String body) throws IOException {
    Path file = temp.resolve(path);
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, "#!/bin/sh\n" + body + "\n").toFile().setExecutable(true))
        .isTrue();
  }

  private ProcessBuilder launcher(Path path, String... args) {
    ProcessBuilder command = new ProcessBuilder(path.toString()).directory(temp.toFile());
    command.command().addAll(List.of(args));
    command.environment().put("JAVA_HOME", temp.resolve("my jdk").toString());
    command.environment().put("PATH", temp.resolve("tools") + ":" + System.getenv("PATH"));
    return command;
  }

  private WeirProcess.Result run(String input) throws Exception {
    return WeirProcess.run(launcher(project.resolve("weir")), input.getBytes(UTF_8));
  }

  @Test
  void buildsOnlyWhenStaleAndLeavesStandardInputAndOutputToTheJob() throws Exception {
    WeirProcess.Result first = run("piped words");
    assertThat(first.err()).contains("compiling");
    assertThat(first.out()).doesNotContain("compiling").endsWith("piped words");
    assertThat(run("").err()).isEmpty();

    FileTime later = FileTime.from(Instant.now().plusSeconds(60));
    Files.setLastModifiedTime(
        Files.writeString(project.resolve("batch-core/src/test/ATest.java"), ""), later);
    assertThat(run("").err()).isEmpty();

    Files.setLastModifiedTime(source, later);
    assertThat(run("").err()).contains("compiling");
  }

  @Test
  void becomesTheJvmThroughLinksWithItsArgumentsAndOptionsIntact() throws Exception {
    Files.createSymbolicLink(temp.resolve("first"), Path.of("my projects/weir/weir"));
    Path link = Files.createSymbolicLink(temp.resolve("tools/second"), temp.resolve("first"));
    ProcessBuilder command = launcher(link, "wordcount", "two words", "*");
    command.environment().put("JAVA_OPTS", "-Xmx1g -XX:+UseSerialGC");

    try (WeirProcess weir = WeirProcess.start(command)) {
      weir.input().close();
      assertThat(weir.awaitExit().out().lines())
          .startsWith(Long.toString(weir.pid()))
          .containsSequence("-Xmx1g", "-XX:+UseSerialGC", "-cp")
          .contains(project + "/cli/target/weir-cli.jar:" + project + "/cli/target/lib/*")
          .doesNotContain("-XX:+UseParallelGC")
          .endsWith("wordcount", "two words", "*");
    }
  }

  @Test
  void aFailedBuildRunsNothing() throws Exception {
    script("tools/mvn", "echo broken; exit 1");
    assertThat(run(""))
        .isEqualTo(
            new WeirProcess.Result(
                1, "", "weir: building...\nbroken\nweir: The build failed; see above.\n"));
  }

  @Test
  void aWrongJavaHomeIsNamed() throws Exception {
    Files.delete(temp.resolve("my jdk/bin/java"));
    WeirProcess.Result result = run("");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("my jdk/bin/java", "JAVA_HOME");
  }
}
