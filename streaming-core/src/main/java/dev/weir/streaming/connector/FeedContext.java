package dev.weir.streaming.connector;

import java.nio.charset.Charset;
import java.util.Map;

/** What a job tells a {@link Source} that it opens. */
public interface FeedContext {
  /**
   * Returns where earlier runs left off, by partition; other sources' partitions may be there too.
   */
  Map<String, String> saved();

  /** Returns whether the feed should end with what the input holds now. */
  boolean untilEnd();

  /** Returns the encoding of the input's text. */
  Charset encoding();

  /** Returns how many tasks run at once. */
  int parallelism();

  /** Returns how much memory all of this feed's buffers together may take. */
  long bufferBytes();
}
