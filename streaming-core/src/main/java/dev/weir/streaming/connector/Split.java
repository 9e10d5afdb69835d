package dev.weir.streaming.connector;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** The input of one task in one batch. It may be opened again, if the task is retried. */
public interface Split<T> extends Serializable {
  /** Starts reading, on the task's thread. */
  SplitReader open(SplitContext<T> context) throws IOException;

  /** Returns the hosts that are closest to the input. */
  default List<String> preferredHosts() {
    return List.of();
  }
}
