package dev.weir.system.kafka;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** Free ports on this machine. */
final class Loopback {
  static final String HOST = "127.0.0.1";

  private Loopback() {}

  static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
  }

  static String addressOf(ServerSocket socket) {
    return HOST + ":" + socket.getLocalPort();
  }
}
