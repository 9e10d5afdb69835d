package dev.weir.system.kafka;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** A KRaft broker, with its controller, in this JVM and on free loopback ports. */
final class EmbeddedBroker implements Broker {
  private static final int NODE_ID = 1;

  private final Path data = Files.createTempDirectory("weir-test-broker-");
  private final Map<String, String> settings = new HashMap<>(SETTINGS);
  private final String address;
  private KafkaRaftServer server;

  EmbeddedBroker() throws Exception {
    String controller;
    try (ServerSocket first = Loopback.listen();
        ServerSocket second = Loopback.listen()) {
      address = Loopback.address(first.getLocalPort());
      controller = Loopback.address(second.getLocalPort());
    }
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", Integer.toString(NODE_ID));
    settings.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
    settings.put("controller.listener.names", "CONTROLLER");
    settings.put("controller.quorum.voters", NODE_ID + "@" + controller);
    settings.put("log.dirs", data.toString());
    settings.put("metric.reporters", "");
    // A broker that comes back must wait for its old session to end.
    settings.put("broker.heartbeat.interval.ms", "200");
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
        .setNodeId(NODE_ID)
        .setClusterId(Uuid.randomUuid().toString())
        .setControllerListenerName("CONTROLLER")
        .setMetadataLogDirectory(data.toString())
        .addDirectory(data.toString())
        .run();
    start();
  }

  @Override
  public String address() {
    return address;
  }

  @Override
  public void start() {
    server = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
    server.startup();
  }

  @Override
  public void stop() {
    server.shutdown();
    server.awaitShutdown();
  }

  @Override
  public void discard() throws IOException {
    stop();
    try (Stream<Path> paths = Files.walk(data)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
