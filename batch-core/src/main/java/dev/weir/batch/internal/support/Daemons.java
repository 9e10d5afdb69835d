package dev.weir.batch.internal.support;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes Weir's threads: named, and never the reason that a JVM stays alive. */
public final class Daemons {
  private Daemons() {}

  public static ThreadFactory named(String name) {
    AtomicInteger count = new AtomicInteger();
    return body -> create(name + "-" + count.incrementAndGet(), body);
  }

  public static Thread start(String name, Runnable body) {
    Thread thread = create(name, body);
    thread.start();
    return thread;
  }

  /** Returns whether the caller runs on a thread of some job, which must not wait for a job. */
  public static boolean isCurrent() {
    return Thread.currentThread() instanceof OwnThread;
  }

  private static final class OwnThread extends Thread {
    OwnThread(Runnable body, String name) {
      super(body, name);
    }
  }

  private static Thread create(String name, Runnable body) {
    Thread thread = new OwnThread(body, "weir-" + name);
    thread.setDaemon(true);
    return thread;
  }
}
