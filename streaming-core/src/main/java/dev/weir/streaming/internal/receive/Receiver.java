package dev.weir.streaming.internal.receive;

import java.io.IOException;

/** Takes lines from something that cannot be read twice, on threads of its own. */
public interface Receiver extends AutoCloseable {
  /** Passes streams to {@code inlet} until the input ends or this is closed. */
  void run(Inlet inlet) throws IOException, InterruptedException;

  /** Makes {@link #run} return, where that can be done. Called on another thread, maybe twice. */
  @Override
  void close();

  /** Makes a receiver when the job starts, and refuses at once what can never work. */
  interface Factory {
    Receiver open(boolean untilEnd);
  }
}
