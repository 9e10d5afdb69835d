package dev.weir.streaming.internal.receive;

import dev.weir.batch.WeirException;
import dev.weir.batch.internal.support.Causes;
import java.io.InputStream;
import java.util.concurrent.Callable;

/** Reads one stream to its end. */
public record StreamReceiver(String description, Callable<InputStream> opener) implements Receiver {
  @Override
  public void run(Inlet inlet) {
    try (InputStream in = opener.call()) {
      inlet.pump(in, description);
    } catch (WeirException e) {
      throw e;
    } catch (Exception e) {
      throw new WeirException("Cannot read %s: %s.".formatted(description, Causes.describe(e)), e);
    }
  }

  /** A read of a pipe cannot be ended from outside. The thread goes when its next read returns. */
  @Override
  public void close() {}
}
