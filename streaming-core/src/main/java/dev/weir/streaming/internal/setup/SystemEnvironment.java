package dev.weir.streaming.internal.setup;

import dev.weir.batch.internal.local.LocalRunner;
import dev.weir.batch.internal.memory.PageStore;
import dev.weir.batch.internal.plan.Runner;
import dev.weir.batch.internal.support.Daemons;
import dev.weir.checkpoint.internal.rocks.RocksStore;
import dev.weir.checkpoint.internal.store.CheckpointStore;
import dev.weir.checkpoint.internal.store.ScratchStore;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The real clock, disk and threads of this machine. */
public class SystemEnvironment implements Environment {
  @Override
  public long clockMillis() {
    return System.currentTimeMillis();
  }

  @Override
  public boolean await(Semaphore signal, long millis) throws InterruptedException {
    return signal.tryAcquire(millis, TimeUnit.MILLISECONDS);
  }

  @Override
  public CheckpointStore openStore(Settings settings, PageStore pages) throws InterruptedException {
    Path folder = settings.checkpoint();
    if (folder == null) {
      return new ScratchStore(pages);
    }
    long bufferBytes = Math.min(settings.bufferBytes() / 2, settings.diskStepBytes());
    RocksStore store = RocksStore.lock(folder, settings.waitForLock(), bufferBytes);
    pages.budget().reserve(2 * bufferBytes);
    return store;
  }

  @Override
  public Runner newRunner(Settings settings, PageStore pages) {
    return new LocalRunner(settings.threads(), pages);
  }

  @Override
  public ExecutorService newCommitThread() {
    return Executors.newSingleThreadExecutor(Daemons.named("commit"));
  }

  @Override
  public long publishBytes(Settings settings) {
    return settings.bufferBytes() / 4;
  }
}
