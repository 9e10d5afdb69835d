package dev.weir.system.kafka;

import java.util.Locale;
import org.testcontainers.kafka.KafkaContainer;

/** A broker in a container. A stop only pauses it, since a new start would change its port. */
final class ContainerBroker implements Broker {
  private final KafkaContainer container =
      new KafkaContainer(System.getProperty("weir.test.image"));

  ContainerBroker() {
    SETTINGS.forEach(
        (key, value) ->
            container.withEnv("KAFKA_" + key.toUpperCase(Locale.ROOT).replace('.', '_'), value));
    container.start();
  }

  @Override
  public String address() {
    return container.getBootstrapServers();
  }

  @Override
  public void stop() {
    container.getDockerClient().pauseContainerCmd(container.getContainerId()).exec();
  }

  @Override
  public void start() {
    container.getDockerClient().unpauseContainerCmd(container.getContainerId()).exec();
  }

  @Override
  public void discard() {
    container.stop();
  }
}
