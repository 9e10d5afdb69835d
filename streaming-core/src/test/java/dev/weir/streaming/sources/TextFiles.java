package dev.weir.streaming.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.Text;
import dev.weir.streaming.Sources;
import dev.weir.streaming.connector.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** The input files of a test, which are packed if their names say so. */
record TextFiles(Path folder) {
  Path write(String name, String text) throws IOException {
    return write(name, text.getBytes(UTF_8));
  }

  Path write(String name, byte[] content) throws IOException {
    Files.deleteIfExists(path(name));
    return append(name, content);
  }

  Path append(String name, byte[] content) throws IOException {
    Path path = path(name);
    try (OutputStream file =
            Files.newOutputStream(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
      out.write(content);
    }
    return path;
  }

  Source<Text> source() {
    return Sources.files(folder + "/input/*", Text::fromUtf8);
  }

  private Path path(String name) throws IOException {
    return Files.createDirectories(folder.resolve("input")).resolve(name);
  }

  static List<String> numberedLines(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(number -> "line " + number).toList();
  }
}
