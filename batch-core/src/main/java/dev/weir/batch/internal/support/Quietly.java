package dev.weir.batch.internal.support;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Clean-up whose failure must not hide the failure, or spoil the success, that led to it. */
public final class Quietly {
  private static final Logger LOG = LoggerFactory.getLogger(Quietly.class);

  private Quietly() {}

  public static void close(@Nullable AutoCloseable resource) {
    try {
      if (resource != null) {
        resource.close();
      }
    } catch (Exception e) {
      LOG.debug("Could not close a {}", resource == null ? null : resource.getClass(), e);
    }
  }
}
