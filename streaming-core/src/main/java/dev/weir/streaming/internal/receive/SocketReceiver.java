package dev.weir.streaming.internal.receive;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.internal.support.Quietly;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads from a TCP server, and connects again for as long as it takes. */
public final class SocketReceiver implements Receiver {
  private static final Logger LOG = LoggerFactory.getLogger(SocketReceiver.class);
  private static final int CONNECT_MILLIS = 5000;
  private static final long RETRY_MILLIS = 250;

  private final String host;
  private final int port;
  private final boolean untilEnd;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile @Nullable Socket socket;

  public SocketReceiver(String host, int port, boolean untilEnd) {
    this.host = host;
    this.port = port;
    this.untilEnd = untilEnd;
    if (new InetSocketAddress(host, port).isUnresolved()) {
      throw new WeirException("The host " + host + " is not known. Check its name.");
    }
  }

  @Override
  public void run(Inlet inlet) throws InterruptedException {
    String origin = host + ":" + port;
    boolean waitIsLogged = false;
    do {
      try (Socket connection = new Socket()) {
        if (!connect(connection)) {
          return;
        }
        if (waitIsLogged) {
          LOG.info("Connected to {}.", origin);
          waitIsLogged = false;
        }
        inlet.pump(connection.getInputStream(), origin);
        if (untilEnd) {
          return;
        }
      } catch (IOException e) {
        if (!waitIsLogged && closed.getCount() > 0) {
          LOG.warn("Waiting for a server at {}: {}.", origin, Causes.describe(e));
          waitIsLogged = true;
        }
      }
    } while (!closed.await(RETRY_MILLIS, TimeUnit.MILLISECONDS) && !inlet.isShut());
  }

  private boolean connect(Socket connection) throws IOException {
    socket = connection;
    if (closed.getCount() == 0) {
      return false;
    }
    connection.setKeepAlive(true);
    connection.connect(new InetSocketAddress(host, port), CONNECT_MILLIS);
    // TCP lets a socket answer itself when it is given the very port that it is calling.
    if (connection.getLocalSocketAddress().equals(connection.getRemoteSocketAddress())) {
      throw new IOException("Connection refused");
    }
    return true;
  }

  @Override
  public void close() {
    closed.countDown();
    Quietly.close(socket);
  }
}
