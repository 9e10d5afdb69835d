package dev.weir.streaming.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.Aggregators;
import dev.weir.batch.Pair;
import dev.weir.batch.Text;
import dev.weir.streaming.DStream;
import dev.weir.streaming.RunningAggregate;
import dev.weir.streaming.Sinks;
import dev.weir.streaming.Sources;
import dev.weir.streaming.StreamingContext;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContextTest {
  @TempDir Path folder;

  @Test
  void aListenerMayStopAJobThatReadsStringsFromASocket() throws Exception {
    List<Integer> lengths = new CopyOnWriteArrayList<>();
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket server = new ServerSocket(0, 1, loopback);
        StreamingContext context = StreamingContext.builder().build()) {
      context
          .socketTextStream(loopback.getHostAddress(), server.getLocalPort())
          .writeTo(
              Sinks.display(
                  "lengths",
                  (line, out) -> out.writeVarLong(line.length()),
                  records -> records.forEach(record -> lengths.add(record.readVarInt()))));
      context.addStreamingListener(batch -> context.stop());
      context.start();
      try (Socket client = server.accept()) {
        client.getOutputStream().write("café\n".getBytes(UTF_8));
        context.awaitTermination();
      }
    }
    assertThat(lengths).containsExactly(4);
  }

  @Test
  void aSourceThatIsAddedDoesNotTakeANamedSourcesPlaceInTheSameFile() throws Exception {
    String file = Files.writeString(folder.resolve("a.txt"), "ant\n").toString();
    for (boolean second : List.of(false, true)) {
      try (StreamingContext context =
          StreamingContext.builder().checkpoint(folder + "/state").build()) {
        List<RunningAggregate<Text, Long>> counts = new ArrayList<>();
        counts.add(
            countLines(context.read(Sources.files(file, Text::fromUtf8)).named("old"))
                .named("first"));
        if (second) {
          counts.add(countLines(context.read(Sources.files(file, Text::fromUtf8))));
        }
        context.run();
        for (RunningAggregate<Text, Long> count : counts) {
          assertThat(count.takeOrdered(9, Comparator.comparing(Pair::key)))
              .containsExactly(Pair.of(Text.of("ant"), 1L));
        }
      }
    }
  }

  private static RunningAggregate<Text, Long> countLines(DStream<Text> lines) {
    return lines.keyBy(line -> line).aggregate(Aggregators.count());
  }

  @Test
  void aFileThatPacksWellStillKeepsToTheBatchLimit() throws Exception {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.gz")))) {
      out.write("same\n".repeat(200_000).getBytes(UTF_8));
    }
    List<Long> sizes = new CopyOnWriteArrayList<>();
    try (StreamingContext context = StreamingContext.builder().maxBatch(100_000).build()) {
      countLines(context.read(Sources.files(folder + "/a.gz", Text::fromUtf8)));
      context.addStreamingListener(batch -> sizes.add(batch.bytes()));
      context.run();
    }
    assertThat(sizes).filteredOn(bytes -> bytes > 0).hasSize(10).containsOnly(100_000L);
  }
}
