package dev.weir.streaming.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.Text;
import dev.weir.streaming.Sources;
import dev.weir.streaming.connector.Source;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** The other end of a job's sockets. */
final class Loopback {
  private static final InetAddress ADDRESS = InetAddress.getLoopbackAddress();
  static final String HOST = ADDRESS.getHostAddress();

  private Loopback() {}

  static ServerSocket server(int port) throws IOException {
    return new ServerSocket(port, 10, ADDRESS);
  }

  /** Keeps a port from others, and refuses connections to it. */
  static Socket reservePort() throws IOException {
    Socket reservation = new Socket();
    reservation.bind(new InetSocketAddress(ADDRESS, 0));
    return reservation;
  }

  static int freePort() throws IOException {
    try (Socket reservation = reservePort()) {
      return reservation.getLocalPort();
    }
  }

  static Socket connect(int port) throws IOException {
    return new Socket(ADDRESS, port);
  }

  static Source<Text> socket(int port) {
    return Sources.socket(HOST, port, Text::fromUtf8);
  }

  static Source<Text> listen(int port) {
    return Sources.listen(HOST, port, Text::fromUtf8);
  }

  static void send(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  static void sendAndClose(Socket socket, String text) throws IOException {
    try (socket) {
      send(socket, text);
    }
  }

  static void reset(Socket socket) throws IOException {
    socket.setSoLinger(true, 0);
    socket.close();
  }
}
