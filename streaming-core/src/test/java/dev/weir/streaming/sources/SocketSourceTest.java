package dev.weir.streaming.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.batch.Text;
import dev.weir.batch.WeirException;
import dev.weir.streaming.connector.Source;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SocketSourceTest {
  private static final String KILOBYTE_LINE = "x".repeat(1023) + "\n";

  private final JobThreads threads = new JobThreads();
  @TempDir Path folder;
  private ServerSocket server;
  private Source<Text> source;

  @BeforeEach
  void startServer() throws IOException {
    server = Loopback.server(0);
    source = Loopback.socket(server.getLocalPort());
  }

  @AfterEach
  void noThreadOutlivesItsJob() throws Exception {
    server.close();
    assertThat(threads.survivors()).isEmpty();
  }

  @Test
  void waitsForAServerThatIsNotUpYet() throws Exception {
    Socket reservation = Loopback.reservePort();
    int port = reservation.getLocalPort();
    try (LineJob job = LineJob.start(LineJob.settings().untilEnd(true), Loopback.socket(port))) {
      try (reservation) {
        threads.awaitReceiver(Thread.State.TIMED_WAITING);
      }
      try (ServerSocket late = Loopback.server(port)) {
        Loopback.sendAndClose(late.accept(), "one\r\ntwo");
      }

      assertThat(job.finish()).containsExactly("one", "two");
    }
  }

  @Test
  void stopsCleanlyWhileItIsStillConnecting() throws Exception {
    try (Socket reservation = Loopback.reservePort();
        LineJob job =
            LineJob.start(LineJob.settings(folder), Loopback.socket(reservation.getLocalPort()))) {
      threads.awaitReceiver(Thread.State.TIMED_WAITING);

      assertThat(job.stop()).isEmpty();
    }
  }

  @Test
  void reconnectsAndNeverGluesPiecesOfTwoConnections() throws Exception {
    try (LineJob job = LineJob.start(LineJob.settings(), source)) {
      Loopback.sendAndClose(server.accept(), "one\nended by a close");
      try (Socket second = server.accept()) {
        Loopback.send(second, "two\ncut off by a reset");
        job.awaitLines(3);
        Loopback.reset(second);
      }
      Loopback.sendAndClose(server.accept(), "three\n");
      job.awaitLines(4);

      assertThat(job.stop()).containsExactly("one", "ended by a close", "two", "three");
    }
  }

  @Test
  void aStopReadsTheWholeLinesThatWaitInTheSocket() throws Exception {
    try (LineJob job = LineJob.startHeld(LineJob.settings().memory(1 << 20), source);
        Socket sender = server.accept()) {
      sender.setSendBufferSize(1 << 20);
      Loopback.send(sender, KILOBYTE_LINE.repeat(300) + "unfinished");
      threads.awaitReceiver(Thread.State.WAITING);

      job.context.requestStop();
      job.release();

      assertThat(job.finish()).hasSize(300).containsOnly(KILOBYTE_LINE.strip());
    }
  }

  @Test
  void aLineWithoutEndIsRefusedAfterEarlierLinesAreCommitted() throws Exception {
    try (LineJob job = LineJob.start(LineJob.settings(folder), source);
        Socket sender = server.accept()) {
      Loopback.send(sender, "one\ntwo\n" + "x".repeat(LineJob.LINE_BYTES_MAX + 1));

      assertThatThrownBy(job::finish)
          .isInstanceOf(WeirException.class)
          .hasMessageStartingWith(
              "Line 3 from %s:%d is longer than the limit of 16 MiB.",
              Loopback.HOST, server.getLocalPort());
      assertThat(job.lines()).containsExactly("one", "two");
    }

    try (LineJob job = LineJob.start(LineJob.settings(folder).untilEnd(true), source)) {
      Loopback.sendAndClose(server.accept(), "three\n");
      assertThat(job.finish()).containsExactly("three");
    }
  }

  @Test
  void aFastSenderIsHeldBackAndLosesNothing() throws Exception {
    try (ServerSocketChannel fast = ServerSocketChannel.open()) {
      int port = fast.bind(new InetSocketAddress(Loopback.HOST, 0)).socket().getLocalPort();
      try (LineJob job =
          LineJob.startHeld(
              LineJob.settings().memory(1 << 20).untilEnd(true), Loopback.socket(port))) {
        long acceptedBytes;
        try (SocketChannel sender = fast.accept()) {
          acceptedBytes = sendUntilRefused(sender);
        }
        job.release();

        assertThat(job.finish()).hasSize(Math.toIntExact((acceptedBytes + 1023) / 1024));
      }
    }
  }

  private long sendUntilRefused(SocketChannel sender) throws IOException {
    sender.configureBlocking(false);
    sender.socket().setSendBufferSize(64 << 10);
    ByteBuffer lines = ByteBuffer.wrap(KILOBYTE_LINE.repeat(64).getBytes(UTF_8));
    for (long acceptedBytes = 0; ; ) {
      int written = sender.write(lines.hasRemaining() ? lines : lines.rewind());
      acceptedBytes += written;
      // Nearly all of this is the operating system's buffer.
      assertThat(acceptedBytes).isLessThan(64 << 20);
      if (written == 0 && threads.receiverIs(Thread.State.WAITING)) {
        return acceptedBytes;
      }
    }
  }
}
