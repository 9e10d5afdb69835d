package dev.weir.streaming.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weir.batch.internal.plan.Cursor;
import dev.weir.batch.internal.plan.TaskContext;
import dev.weir.batch.internal.step.Specializer;
import dev.weir.batch.internal.support.Causes;
import dev.weir.batch.internal.support.Quietly;
import dev.weir.streaming.connector.InputFormat;
import dev.weir.streaming.connector.RecordInput;
import dev.weir.streaming.connector.Split;
import dev.weir.streaming.connector.SplitContext;
import dev.weir.streaming.connector.SplitReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one split in one task, and is that split's way to the rest of the job. */
final class SplitCursor<T> implements Cursor, SplitContext<T> {
  /** With the rest of a batch's work, this makes a commit at least once a second. */
  static final long READ_NANOS = TimeUnit.MILLISECONDS.toNanos(850);

  private final SourceNode<T> node;
  private final Split<T> split;
  private final TaskContext task;
  private final Consumer<? super T> out;
  private final long startNanos = System.nanoTime();
  private @Nullable SplitReader reader;
  private @Nullable AutoCloseable resident;
  private int residentSlot;

  SplitCursor(SourceNode<T> node, Split<T> split, TaskContext task, Consumer<? super T> out) {
    this.node = node;
    this.split = split;
    this.task = task;
    this.out = out;
  }

  @Override
  public boolean advance() throws IOException {
    if (reader == null) {
      reader = split.open(this);
    }
    if (reader.read()) {
      return true;
    }
    task.report(new SourceNode.Reading(node.source(), reader.ranges()));
    if (resident != null) {
      task.residents().keep(residentName(), residentSlot, 0, resident);
      resident = null;
    }
    return false;
  }

  @Override
  public RecordInput input(InputFormat<T> format, Charset encoding) {
    return Specializer.create(
        ParsingInput.class,
        encoding.equals(UTF_8) ? format : decoding(format, encoding),
        out,
        this);
  }

  private static <T> InputFormat<T> decoding(InputFormat<T> format, Charset encoding) {
    return (bytes, offset, length) -> {
      byte[] utf8 =
          encoding
              .newDecoder()
              .decode(ByteBuffer.wrap(bytes, offset, length))
              .toString()
              .getBytes(UTF_8);
      return format.read(utf8, 0, utf8.length);
    };
  }

  void reject(Exception cause) {
    SourceNode.ReadRules rules = node.rules();
    if (cause instanceof CharacterCodingException) {
      rules
          .badRecords()
          .handle(
              () -> place() + " is not valid " + rules.encoding(),
              "Name the right encoding, as in --encoding "
                  + (rules.encoding().equals(UTF_8.name()) ? "windows-1252 or UTF-16" : "UTF-8"),
              cause);
    } else {
      rules
          .badRecords()
          .handle(() -> place() + " cannot be read: " + Causes.describe(cause), "Mend it", cause);
    }
  }

  @Override
  public void rejectTooLong() {
    node.rules().badRecords().tooLong(this::place);
  }

  private String place() {
    return requireNonNull(reader).place();
  }

  @Override
  public long bytesMax() {
    return Math.max(1, node.rules().batchBytesMax() / node.splits().size());
  }

  @Override
  public boolean isOutOfTime() {
    return System.nanoTime() - startNanos > READ_NANOS;
  }

  @Override
  public <R extends AutoCloseable> R resident(int slot, Class<R> type, Supplier<R> maker) {
    if (resident != null) {
      throw new IllegalStateException("a split may use one resident");
    }
    R found = task.residents().take(residentName(), slot, 0, type);
    R taken = found != null ? found : maker.get();
    resident = taken;
    residentSlot = slot;
    return taken;
  }

  private String residentName() {
    return "source/" + node.source();
  }

  @Override
  public void close() {
    Quietly.close(reader);
    Quietly.close(resident);
  }
}
