package dev.weir.system.kafka;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** Free ports on this machine. */
final class Loopback {
  private Loopback() {}

  static InetAddress host() throws IOException {
    return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
  }

  static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 0, host());
  }

  static String address(int port) {
    return "127.0.0.1:" + port;
  }
}
