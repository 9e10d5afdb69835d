package dev.weir.system.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.protocol.ApiKeys;

/** Stands between clients and the broker, sees who calls, and loses commits when told to. */
final class BrokerProxy implements AutoCloseable {
  /** What becomes of a request to end a transaction. */
  enum Loss {
    /** The broker never hears of it. */
    REQUEST,
    /** The broker carries it out, and the client never hears of that. */
    REPLY
  }

  private static final int CLIENT_ID_AT = 8;

  private final ServerSocket listener = Loopback.listen();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final Set<String> clientIds = ConcurrentHashMap.newKeySet();
  private final String brokerHost;
  private final int brokerPort;
  private Loss loss;
  private boolean hasLost;

  BrokerProxy(String brokerAddress) throws IOException {
    int colon = brokerAddress.lastIndexOf(':');
    brokerHost = brokerAddress.substring(0, colon);
    brokerPort = Integer.parseInt(brokerAddress.substring(colon + 1));
    threads.execute(this::acceptClients);
  }

  String address() {
    return Loopback.address(listener.getLocalPort());
  }

  Set<String> clientIds() {
    return clientIds;
  }

  /** Loses the next commit, and every retry of it, until a new producer starts. */
  synchronized void loseNextCommit(Loss how) {
    loss = how;
    hasLost = false;
  }

  synchronized boolean hasLostCommit() {
    return hasLost;
  }

  private synchronized Loss lossOf(short request) {
    if (request == ApiKeys.INIT_PRODUCER_ID.id && hasLost) {
      loss = null;
    }
    return request == ApiKeys.END_TXN.id ? loss : null;
  }

  private synchronized void noteLoss() {
    hasLost = true;
  }

  private void acceptClients() {
    try {
      while (true) {
        Socket client = listener.accept();
        sockets.add(client);
        Socket broker = new Socket(brokerHost, brokerPort);
        sockets.add(broker);
        AtomicBoolean losesReplies = new AtomicBoolean();
        threads.execute(() -> relay(client, broker, request -> onRequest(request, losesReplies)));
        threads.execute(() -> relay(broker, client, reply -> onReply(reply, losesReplies)));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private byte[] onRequest(byte[] request, AtomicBoolean losesReplies) {
    ByteBuffer header = ByteBuffer.wrap(request);
    clientIds.add(new String(request, CLIENT_ID_AT + 2, header.getShort(CLIENT_ID_AT), UTF_8));
    Loss fate = lossOf(header.getShort(0));
    if (fate == Loss.REQUEST) {
      noteLoss();
      return null;
    }
    if (fate == Loss.REPLY) {
      losesReplies.set(true);
    }
    return request;
  }

  private byte[] onReply(byte[] reply, AtomicBoolean losesReplies) {
    if (losesReplies.get()) {
      noteLoss();
      return null;
    }
    // Clients go wherever a reply says that the broker is.
    return new String(reply, ISO_8859_1)
        .replace(advertised(brokerPort), advertised(listener.getLocalPort()))
        .getBytes(ISO_8859_1);
  }

  private String advertised(int port) {
    return brokerHost + new String(new byte[] {0, 0, (byte) (port >> 8), (byte) port}, ISO_8859_1);
  }

  /** Passes on what {@code filter} makes of each message, and nothing where that is null. */
  private static void relay(Socket from, Socket to, UnaryOperator<byte[]> filter) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      DataInputStream in = new DataInputStream(from.getInputStream());
      DataOutputStream out = new DataOutputStream(new BufferedOutputStream(to.getOutputStream()));
      while (true) {
        byte[] message = new byte[in.readInt()];
        in.readFully(message);
        byte[] passed = filter.apply(message);
        if (passed != null) {
          out.writeInt(passed.length);
          out.write(passed);
          out.flush();
        }
      }
    } catch (IOException hungUp) {
      // Closing both sockets tells the other side.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
    threads.shutdown();
  }
}
