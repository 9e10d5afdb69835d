package dev.weir.streaming.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.streaming.connector.Backlog;
import dev.weir.streaming.connector.Feed;
import dev.weir.streaming.connector.FeedContext;
import dev.weir.streaming.connector.InputRange;
import dev.weir.streaming.connector.Positions;
import dev.weir.streaming.connector.RecordInput;
import dev.weir.streaming.connector.Source;
import dev.weir.streaming.connector.Split;
import dev.weir.streaming.connector.SplitContext;
import dev.weir.streaming.connector.SplitReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * Partitions that can be read again; record 7 of partition 2 is {@code 2:7}.
 *
 * @param arrived how many records each partition holds by now
 * @param total how many it will hold when the source ends
 * @param perBatch how many of them one batch reads at most
 * @param afterBatch called after each batch, also an empty one
 */
record NumberedSource(
    int partitions, LongSupplier arrived, long total, int perBatch, Runnable afterBatch)
    implements Source<String>, Feed<String> {

  @Override
  public boolean ends() {
    return true;
  }

  @Override
  public Feed<String> open(FeedContext context) {
    return this;
  }

  private static long position(Positions positions, int partition) {
    String position = positions.of(String.valueOf(partition));
    return position == null ? 0 : Long.parseLong(position);
  }

  private long end() {
    return Math.min(total, arrived.getAsLong());
  }

  @Override
  public List<Split<String>> plan(Positions positions, long expectedBytes) {
    List<Split<String>> splits = new ArrayList<>();
    for (int partition = 0; partition < partitions; partition++) {
      long from = position(positions, partition);
      if (from < end()) {
        splits.add(new Numbers(String.valueOf(partition), from, Math.min(end(), from + perBatch)));
      }
    }
    return splits;
  }

  @Override
  public List<Split<String>> reread(List<InputRange> ranges) {
    throw new AssertionError("nothing that is committed is computed again");
  }

  @Override
  public Backlog afterRead(List<InputRange> read, Positions positions) {
    afterBatch.run();
    long done = IntStream.range(0, partitions).mapToLong(p -> position(positions, p)).sum();
    return new Backlog(Math.max(0, partitions * end() - done), 0, done == partitions * total);
  }

  @Override
  public void close() {}

  private record Numbers(String partition, long from, long to) implements Split<String> {
    @Override
    public SplitReader open(SplitContext<String> context) {
      RecordInput input =
          context.input((bytes, offset, length) -> new String(bytes, offset, length, UTF_8), UTF_8);
      return new SplitReader() {
        @Override
        public boolean read() {
          for (long number = from; number < to; number++) {
            byte[] record = (partition + ":" + number).getBytes(UTF_8);
            input.accept(record, 0, record.length);
          }
          return false;
        }

        @Override
        public String place() {
          return "partition " + partition;
        }

        @Override
        public List<InputRange> ranges() {
          return List.of(new InputRange(partition, "" + from, "" + to, to - from, to - from, 0));
        }
      };
    }
  }
}
