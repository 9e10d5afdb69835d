package dev.weir.streaming.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.io.ByteInput;
import dev.weir.streaming.connector.Marker;
import dev.weir.streaming.connector.OutputFormat;
import dev.weir.streaming.connector.RejectedRecordException;
import dev.weir.streaming.connector.Sink;
import dev.weir.streaming.connector.SinkWriter;
import dev.weir.streaming.connector.WriterId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A transactional sink, as Kafka or a database is: rows and marker together, with fencing. */
final class Table {
  /** A row, and the commit whose marker came with it. */
  record Row(long sequence, String text) {}

  final List<Row> rows = new ArrayList<>();
  final Map<WriterId, Marker> markers = new HashMap<>();
  Predicate<String> rejects = row -> false;
  int transactions;
  long markedAtMillis;

  private final String name;
  private final Map<WriterId, SinkWriter> newestWriters = new HashMap<>();
  private final List<Runnable> delayed = new ArrayList<>();

  Table(String name) {
    this.name = name;
  }

  <T> Sink<T> sinkFor(SimulatedProcess process, OutputFormat<T> format) {
    return new Sink<>() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public OutputFormat<T> format() {
        return format;
      }

      @Override
      public SinkWriter open(WriterId id) throws IOException {
        process.stepOrFail(name + " fence");
        finishDelayed();
        SinkWriter writer = new Writer(process, id);
        newestWriters.put(id, writer);
        return writer;
      }
    };
  }

  private void finishDelayed() {
    delayed.forEach(Runnable::run);
    delayed.clear();
  }

  private final class Writer implements SinkWriter {
    private final SimulatedProcess process;
    private final WriterId id;
    private final boolean openedByOwner;

    Writer(SimulatedProcess process, WriterId id) {
      this.process = process;
      this.id = id;
      this.openedByOwner = process.world.checkpoint.isOwnedBy(process);
    }

    @Override
    public Optional<Marker> marker() throws IOException {
      process.stepOrFail(name + " read marker");
      return Optional.ofNullable(markers.get(id));
    }

    @Override
    public void publish(List<ByteInput> records, Marker marker) throws IOException {
      Fault fault = process.step(name + (records.isEmpty() ? " mark" : " publish"));
      if (newestWriters.get(id) != this) {
        throw new IOException("fenced");
      }
      assertThat(openedByOwner).as("a former owner has fenced its way into %s", name).isTrue();
      finishDelayed();
      List<Row> added = rowsOf(records, marker);
      Runnable transaction =
          () -> {
            rows.addAll(added);
            markers.put(id, marker);
            markedAtMillis = process.clockMillis();
            transactions++;
          };
      switch (fault) {
        case NONE, REPLY_LOST -> transaction.run();
        case DELAYED -> delayed.add(transaction);
        case REQUEST_LOST -> {}
      }
      if (fault != Fault.NONE) {
        throw new IOException(SimulatedProcess.INJECTED);
      }
    }

    private List<Row> rowsOf(List<ByteInput> records, Marker marker) throws IOException {
      List<Row> added = new ArrayList<>();
      for (ByteInput record : records) {
        String text = new String(record.array(), record.position(), record.remaining(), UTF_8);
        if (rejects.test(text)) {
          throw new RejectedRecordException(added.size(), "it is too large", null);
        }
        added.add(new Row(marker.sequence(), text));
      }
      return added;
    }
  }
}
