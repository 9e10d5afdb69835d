package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.batch.Pair;
import dev.weir.batch.Text;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import dev.weir.streaming.RunningAggregate;
import dev.weir.streaming.Sinks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shows word counts on standard output: a live table on a terminal; in a pipe, each batch's changes
 * if the job is endless, and else only the final totals.
 */
final class CountsConsole {
  private static final Logger LOG = LoggerFactory.getLogger(CountsConsole.class);
  private static final int TABLE_ROWS = 20;
  private static final int FLUSH_BYTES = 64 << 10;

  private final RunningAggregate<Text, Long> counts;
  private final Terminal terminal;
  private final @Nullable Integer top;
  private final boolean printsTotals;

  /** The most frequent words, where a table or {@code --top} needs them as the job goes. */
  private final @Nullable Leaders leaders;

  /** The counts of earlier runs must be known before any change is judged against them. */
  private final List<Pair<Text, Long>> early = new ArrayList<>();

  private boolean knowsEarlierCounts;

  CountsConsole(
      RunningAggregate<Text, Long> counts,
      Terminal terminal,
      @Nullable Integer top,
      boolean wanted,
      boolean jobEnds) {
    this.counts = counts;
    this.terminal = terminal;
    this.top = top;
    boolean table = terminal.showsOutput();
    this.printsTotals = wanted && jobEnds && !table;
    boolean live = wanted && !printsTotals;
    this.leaders =
        live && (table || top != null)
            ? new Leaders(Objects.requireNonNullElse(top, TABLE_ROWS))
            : null;
    this.knowsEarlierCounts = leaders == null;
    if (live) {
      counts.writeTo(
          Sinks.display(
              "console",
              (count, out) -> out.writeVarLong(count.value()).print(count.key()),
              this::show));
    }
  }

  void showEarlierCounts() throws InterruptedException {
    if (leaders != null) {
      List<Pair<Text, Long>> earlier = counts.takeOrdered(leaders.limit(), Leaders.ORDER);
      synchronized (this) {
        earlier.forEach(leaders::offer);
        knowsEarlierCounts = true;
        if (!earlier.isEmpty() || !early.isEmpty()) {
          showChanges(List.copyOf(early));
        }
        early.clear();
      }
    }
  }

  private synchronized void show(List<ByteInput> records) {
    List<Pair<Text, Long>> changes = records.stream().map(CountsConsole::decode).toList();
    if (knowsEarlierCounts) {
      showChanges(changes);
    } else {
      early.addAll(changes);
    }
  }

  private static Pair<Text, Long> decode(ByteInput record) {
    long count = record.readVarLong();
    return Pair.of(
        Text.of(new String(record.array(), record.position(), record.remaining(), UTF_8)), count);
  }

  private void showChanges(List<Pair<Text, Long>> changes) {
    if (leaders == null) {
      print(changes);
      return;
    }
    changes.forEach(leaders::offer);
    if (terminal.showsOutput()) {
      terminal.showTable(leaders.table());
    } else {
      print(changes.stream().filter(leaders::contains).sorted(Leaders.ORDER).toList());
    }
  }

  void showFinalCounts(boolean stoppedEarly) throws InterruptedException {
    if (printsTotals) {
      if (stoppedEarly) {
        LOG.warn("Stopped before the end of the input; these are the counts so far.");
      }
      print(counts.takeOrdered(Objects.requireNonNullElse(top, Integer.MAX_VALUE), Leaders.ORDER));
    }
  }

  private void print(List<Pair<Text, Long>> lines) {
    ByteOutput out = new ByteOutput();
    for (Pair<Text, Long> line : lines) {
      out.print(line.key()).writeByte('\t').print(line.value()).writeByte('\n');
      if (out.size() >= FLUSH_BYTES) {
        flush(out);
      }
    }
    flush(out);
  }

  private void flush(ByteOutput out) {
    if (!terminal.print(out.array(), out.size())) {
      counts.context().requestStop();
    }
    out.truncate(0);
  }
}
