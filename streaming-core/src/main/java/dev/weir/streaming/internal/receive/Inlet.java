package dev.weir.streaming.internal.receive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.internal.files.LineReader;
import dev.weir.batch.internal.files.Lines;
import dev.weir.batch.internal.files.Utf8Stream;
import dev.weir.streaming.internal.read.JobFeedContext;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The way from a receiver's streams into the input log. Several threads may pump at once. */
public final class Inlet {
  private static final Logger LOG = LoggerFactory.getLogger(Inlet.class);
  private static final int BLOCK_BYTES = 64 << 10;

  /** Streams that may be in the middle of a long line at once; this bounds the memory they take. */
  private static final int LONG_LINES_MAX = 4;

  private final InputLog log;
  private final JobFeedContext job;
  private final Semaphore longLines = new Semaphore(LONG_LINES_MAX, true);

  /** The pumps that are not waiting for their stream, and so may have lines in hand. */
  private int busyPumps;

  private long activeAtNanos = System.nanoTime();
  private volatile boolean shut;

  Inlet(InputLog log, JobFeedContext job) {
    this.log = log;
    this.job = job;
  }

  /**
   * Logs a stream's lines until it ends or the job stops. An orderly end also ends the last line; a
   * line that a failure cuts off is left out.
   */
  void pump(InputStream stream, String origin) throws IOException, InterruptedException {
    Pump pump = new Pump(stream, origin);
    countBusy(1);
    try (pump) {
      boolean more = true;
      while (more && !shut) {
        more = pump.moveBlock();
      }
    } finally {
      countBusy(-1);
    }
  }

  private synchronized void countBusy(int change) {
    busyPumps += change;
    activeAtNanos = System.nanoTime();
  }

  /**
   * Ends the log, provided that all which was read is in it, and that this inlet is shut or has had
   * no bytes for {@code quietNanos}. Returns whether it did.
   */
  synchronized boolean sealIfIdle(long quietNanos) {
    boolean idle = busyPumps == 0 && (shut || System.nanoTime() - activeAtNanos > quietNanos);
    if (idle) {
      shut = true;
      log.seal();
    }
    return idle;
  }

  boolean isShut() {
    return shut;
  }

  /** Makes each pump end after the block that it is working on. */
  void shut() {
    shut = true;
  }

  private final class Pump extends FilterInputStream {
    private final String origin;
    private final LineReader reader;
    private long line = 1;
    private boolean holdsLongLine;

    Pump(InputStream stream, String origin) {
      super(Utf8Stream.of(stream, job.encoding()));
      this.origin = origin;
      this.reader = new LineReader(this, 0, BLOCK_BYTES);
    }

    boolean moveBlock() throws IOException, InterruptedException {
      try {
        Lines lines = reader.next();
        if (lines == null) {
          return false;
        }
        byte[] chunk = new Chunk(origin, line, !job.encoding().equals(UTF_8), lines).toBytes();
        line += lines.skipAll();
        return log.append(chunk);
      } catch (LineReader.LineTooLongException e) {
        job.badRecords().tooLong(() -> Chunk.place(origin, line));
        line++;
        return true;
      } finally {
        endLongLine();
      }
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      countBusy(-1);
      try {
        if (!holdsLongLine && reader.unfinishedBytes() > 2 * BLOCK_BYTES) {
          longLines.acquireUninterruptibly();
          holdsLongLine = true;
        }
        return in.read(into, offset, length);
      } finally {
        countBusy(1);
      }
    }

    private void endLongLine() {
      if (holdsLongLine) {
        holdsLongLine = false;
        longLines.release();
      }
    }

    @Override
    public void close() {
      if (reader.unfinishedBytes() > 0) {
        LOG.warn(
            "{} was cut off after {} bytes, and is left out.",
            Chunk.place(origin, line),
            reader.unfinishedBytes());
      }
    }
  }
}
