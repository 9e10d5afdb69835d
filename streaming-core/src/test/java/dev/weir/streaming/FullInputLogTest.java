package dev.weir.streaming;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.Text;
import dev.weir.batch.internal.memory.PageStore;
import dev.weir.checkpoint.internal.store.CheckpointStore;
import dev.weir.checkpoint.internal.store.UncertainWriteException;
import dev.weir.streaming.internal.setup.Settings;
import dev.weir.streaming.internal.setup.SystemEnvironment;
import java.io.ByteArrayInputStream;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FullInputLogTest {
  @TempDir Path folder;

  @Test
  void aCommitWhoseReplyIsLostStillMakesRoomForMoreInput() throws InterruptedException {
    // Each line alone fills the log, so the second waits for the commit of the first.
    byte[] text = ("x".repeat(200_000) + "\n").repeat(2).getBytes(UTF_8);
    AtomicInteger published = new AtomicInteger();
    LosingReply environment = new LosingReply();
    try (StreamingContext context =
        StreamingContext.builder()
            .checkpoint(folder.toString())
            .memory(1 << 20)
            .environment(environment)
            .build()) {
      context
          .read(Sources.stream("the pipe", () -> new ByteArrayInputStream(text), Text::fromUtf8))
          .writeTo(
              Sinks.display(
                  "lines",
                  (line, out) -> out.print(line),
                  lines -> published.addAndGet(lines.size())));
      context.start();

      assertThat(context.awaitTerminationOrTimeout(Duration.ofMinutes(1))).isTrue();
    }
    assertThat(environment.hasLost).isTrue();
    assertThat(published).hasValue(2);
  }

  /** Makes the commit of the first batch, and then says that it may have failed. */
  private static final class LosingReply extends SystemEnvironment {
    final AtomicBoolean hasLost = new AtomicBoolean();
    private final AtomicInteger commits = new AtomicInteger();

    @Override
    public CheckpointStore openStore(Settings settings, PageStore pages)
        throws InterruptedException {
      CheckpointStore store = super.openStore(settings, pages);
      return (CheckpointStore)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {CheckpointStore.class},
              (proxy, method, arguments) -> {
                Object result = method.invoke(store, arguments);
                // The first commit only fixes where the input starts.
                if (method.getName().equals("commit") && commits.incrementAndGet() == 2) {
                  hasLost.set(true);
                  throw new UncertainWriteException(store.location(), "no reply", null);
                }
                return result;
              });
    }
  }
}
