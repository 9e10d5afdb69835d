package dev.weir.streaming.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Pair;
import dev.weir.batch.WeirException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ListenSourceTest {
  private final JobThreads threads = new JobThreads();
  private int port;

  @BeforeEach
  void choosePort() throws IOException {
    port = Loopback.freePort();
  }

  @AfterEach
  void noThreadOutlivesItsJob() throws InterruptedException {
    assertThat(threads.survivors()).isEmpty();
  }

  @Test
  void linesOfManyClientsNeverInterleaveAndTheJobEndsWhenAllHaveGone() throws Exception {
    Random random = new Random(1);
    try (LineJob job = LineJob.start(LineJob.settings().untilEnd(true), Loopback.listen(port))) {
      List<Pair<Socket, ByteArrayInputStream>> clients = new ArrayList<>();
      for (int client = 0; client < 30; client++) {
        byte[] text = String.join("\n", linesOf(client)).getBytes(UTF_8);
        clients.add(Pair.of(Loopback.connect(port), new ByteArrayInputStream(text)));
      }
      while (!clients.isEmpty()) {
        Pair<Socket, ByteArrayInputStream> client = clients.get(random.nextInt(clients.size()));
        client.key().getOutputStream().write(client.value().readNBytes(random.nextInt(40)));
        if (client.value().available() == 0) {
          client.key().close();
          clients.remove(client);
        }
      }

      List<String> lines = job.finish();
      assertThat(lines).hasSize(30 * 50);
      for (int client = 0; client < 30; client++) {
        assertThat(lines.stream().filter(linesOf(client)::contains).toList())
            .isEqualTo(linesOf(client));
      }
    }
  }

  private static List<String> linesOf(int client) {
    return TextFiles.numberedLines(50).stream().map(line -> client + " é " + line).toList();
  }

  @Test
  void aClientThatIsResetLosesOnlyItsUnfinishedLineAndAStopHangsUpOnTheOthers() throws Exception {
    try (LineJob job = LineJob.start(LineJob.settings(), Loopback.listen(port));
        Socket lost = Loopback.connect(port);
        Socket staying = Loopback.connect(port)) {
      Loopback.send(lost, "one\ncut off");
      job.awaitLines(1);
      Loopback.reset(lost);
      Loopback.send(staying, "two\n");
      job.awaitLines(2);

      assertThat(job.stop()).containsExactly("one", "two");
      assertThat(staying.getInputStream().read()).isEqualTo(-1);
    }
  }

  @Test
  void aClientsLineWithoutEndFailsTheJob() throws Exception {
    try (LineJob job = LineJob.start(LineJob.settings(), Loopback.listen(port));
        Socket client = Loopback.connect(port)) {
      Loopback.send(client, "one\n" + "x".repeat(LineJob.LINE_BYTES_MAX + 1));

      assertThatThrownBy(job::finish)
          .hasMessageStartingWith(
              "Line 2 from %s:%d is longer than", Loopback.HOST, client.getLocalPort());
      assertThat(job.lines()).containsExactly("one");
    }
  }

  @Test
  void aPortInUseIsRefusedAtTheStart() throws Exception {
    try (ServerSocket other = Loopback.server(0)) {
      int taken = other.getLocalPort();

      assertThatThrownBy(() -> LineJob.start(LineJob.settings(), Loopback.listen(taken)))
          .isInstanceOf(WeirException.class)
          .hasMessageStartingWith("Cannot listen on %s:%d", Loopback.HOST, taken)
          .hasMessageEndingWith("Choose another address or port.");
    }
  }
}
