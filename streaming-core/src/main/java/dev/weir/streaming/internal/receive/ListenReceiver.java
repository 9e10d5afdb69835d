package dev.weir.streaming.internal.receive;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.internal.support.Daemons;
import dev.weir.batch.internal.support.Quietly;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts TCP clients, and reads each on a thread of its own. */
public final class ListenReceiver implements Receiver {
  private static final Logger LOG = LoggerFactory.getLogger(ListenReceiver.class);

  /** More than this wait to be accepted, with their lines in their own buffers. */
  private static final int CLIENTS_MAX = 4096;

  private static final int POLL_MILLIS = 200;

  private final ServerSocket server;
  private final boolean untilEnd;
  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  public ListenReceiver(String host, int port, boolean untilEnd) {
    this.untilEnd = untilEnd;
    try {
      server = new ServerSocket(port, CLIENTS_MAX, InetAddress.getByName(host));
      server.setSoTimeout(POLL_MILLIS);
    } catch (IOException e) {
      throw new WeirException(
          "Cannot listen on %s:%d: %s. Choose another address or port."
              .formatted(host, port, Causes.describe(e)),
          e);
    }
  }

  @Override
  public void run(Inlet inlet) throws InterruptedException {
    boolean anyCame = false;
    while (!server.isClosed()) {
      // Looked at first, so that a client who came before the last one left is still accepted.
      boolean allGone = clients.isEmpty();
      boolean came = clients.size() < CLIENTS_MAX ? accept(inlet) : pause();
      anyCame |= came;
      Throwable failed = failure.get();
      if (failed != null) {
        inlet.shut();
        throw Causes.unchecked(failed);
      }
      if (untilEnd && anyCame && !came && allGone) {
        return;
      }
    }
  }

  private boolean accept(Inlet inlet) throws InterruptedException {
    try {
      Socket client = server.accept();
      clients.add(client);
      if (server.isClosed()) {
        client.close();
      }
      Daemons.start("client", () -> read(client, inlet));
      return true;
    } catch (SocketTimeoutException e) {
      return false;
    } catch (IOException e) {
      LOG.debug("Cannot accept a client for now", e);
      return !server.isClosed() && pause();
    }
  }

  private static boolean pause() throws InterruptedException {
    Thread.sleep(POLL_MILLIS);
    return false;
  }

  private void read(Socket client, Inlet inlet) {
    String origin = client.getInetAddress().getHostAddress() + ":" + client.getPort();
    try (client) {
      client.setKeepAlive(true);
      inlet.pump(client.getInputStream(), origin);
    } catch (IOException e) {
      LOG.debug("Lost the client {}", origin, e);
    } catch (Throwable e) {
      failure.compareAndSet(null, e);
    } finally {
      clients.remove(client);
    }
  }

  @Override
  public void close() {
    Quietly.close(server);
    clients.forEach(Quietly::close);
  }
}
