package dev.weir.streaming.internal.sink;

import dev.weir.batch.WeirException;
import dev.weir.batch.io.ByteInput;
import dev.weir.batch.io.ByteOutput;
import dev.weir.streaming.connector.Marker;
import dev.weir.streaming.connector.OutputFormat;
import dev.weir.streaming.connector.Sink;
import dev.weir.streaming.connector.SinkWriter;
import dev.weir.streaming.connector.WriterId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A sink for people to look at, which keeps no marker. */
public record DisplaySink<T>(String name, OutputFormat<T> format, Consumer<List<ByteInput>> screen)
    implements Sink<T>, SinkWriter {

  public static void printLines(List<ByteInput> records) {
    ByteOutput lines = RecordLines.join(records);
    System.out.write(lines.array(), 0, lines.size());
    if (System.out.checkError()) {
      throw new WeirException("Cannot write to standard output: it is closed or its disk is full.");
    }
  }

  @Override
  public boolean isExactlyOnce() {
    return false;
  }

  @Override
  public SinkWriter open(WriterId id) {
    return this;
  }

  @Override
  public Optional<Marker> marker() {
    return Optional.empty();
  }

  @Override
  public void publish(List<ByteInput> records, Marker marker) {
    screen.accept(records);
  }
}
