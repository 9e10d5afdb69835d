package dev.weir.streaming.internal.graph;

import dev.weir.batch.internal.files.LocalStorage;
import dev.weir.streaming.InvalidJobException;
import dev.weir.streaming.internal.setup.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** All that a job declares. It is built by one thread, and does not change once it is sealed. */
public final class JobGraph {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9._-]{1,100}");

  private final List<Output<?>> outputs = new ArrayList<>();
  private final List<StateStream<?, ?>> states = new ArrayList<>();
  private final List<SourceStream<?>> sources = new ArrayList<>();
  private final Map<StreamNode<?>, String> names = new HashMap<>();
  private final Map<StreamNode<?>, Integer> consumers = new HashMap<>();
  private boolean sealed;

  public void add(Output<?> output) {
    checkOpen();
    String name = output.sink().name();
    if (outputs.stream().anyMatch(other -> other.sink().name().equals(name))) {
      throw new InvalidJobException(
          "The job writes to " + name + " twice. Give each output its own place.");
    }
    outputs.add(output);
  }

  public void add(StateStream<?, ?> state) {
    checkOpen();
    states.add(state);
  }

  public void name(StreamNode<?> stream, String name) {
    checkOpen();
    if (stream instanceof StepStream) {
      throw new InvalidJobException(
          "Only a source or a stateful operator has a name. Call named(\"%s\") directly on one."
              .formatted(name));
    }
    if (!NAME.matcher(name).matches() || names.containsValue(name)) {
      throw new InvalidJobException(
          "The name \"%s\" is taken or not allowed. Use up to 100 letters, digits, dots, dashes and underscores."
              .formatted(name));
    }
    names.put(stream, name);
  }

  private void checkOpen() {
    if (sealed) {
      throw new InvalidJobException("The job has started. Declare all streams before that.");
    }
  }

  /** Ends the declaring, and refuses a job that cannot run safely with these settings. */
  public void seal(Settings settings) {
    checkOpen();
    sealed = true;
    // The sinks of one stream share its tasks, so they count as one consumer.
    outputs.stream().map(Output::stream).distinct().forEach(this::countConsumer);
    states.forEach(state -> state.parents().forEach(this::countConsumer));
    if (sources.isEmpty()) {
      throw new InvalidJobException(
          "The job has no output and no state. Call writeTo on one of its streams.");
    }
    if (settings.checkpoint() == null) {
      requireNothingToResume(settings);
      sources.forEach(source -> names.putIfAbsent(source, "~" + sources.indexOf(source)));
      states.forEach(state -> names.putIfAbsent(state, "~" + states.indexOf(state)));
    } else {
      requireOwnFolder(settings.checkpoint());
      states.forEach(this::nameByKind);
    }
  }

  private void countConsumer(StreamNode<?> stream) {
    if (consumers.merge(stream, 1, Integer::sum) > 1 || stream instanceof StateStream) {
      return;
    }
    if (stream instanceof SourceStream<?> source) {
      sources.add(source);
    }
    stream.parents().forEach(this::countConsumer);
  }

  private void requireNothingToResume(Settings settings) {
    boolean ends =
        settings.untilEnd() || sources.stream().allMatch(stream -> stream.source().ends());
    for (Output<?> output : outputs) {
      if (!ends && output.sink().isExactlyOnce()) {
        throw new InvalidJobException(
            "This job does not end and writes to %s, so it needs a checkpoint to resume from. Add --checkpoint DIR, or --until-end."
                .formatted(output.sink().name()));
      }
    }
  }

  private void requireOwnFolder(Path checkpoint) {
    String folder = new LocalStorage().absolute(checkpoint.toString());
    if (outputs.stream().anyMatch(output -> output.sink().name().equals(folder))) {
      throw new InvalidJobException(
          folder + " is both the checkpoint and a sink. Give each its own folder.");
    }
  }

  private void nameByKind(StateStream<?, ?> state) {
    String kind = state.operator().kind();
    if (!names.containsKey(state)) {
      if (names.containsValue(kind)) {
        throw new InvalidJobException(
            "The job has two operators called \"%s\", and a checkpoint finds state by name. Call named(..) on the newer one."
                .formatted(kind));
      }
      names.put(state, kind);
    }
  }

  public List<Output<?>> outputs() {
    return outputs;
  }

  public List<StateStream<?, ?>> states() {
    return states;
  }

  public List<SourceStream<?>> sources() {
    return sources;
  }

  /** Returns a stream's name; empty for a source that has none. */
  public String nameOf(StreamNode<?> stream) {
    return names.getOrDefault(stream, "");
  }

  public int consumersOf(StreamNode<?> stream) {
    return consumers.getOrDefault(stream, 0);
  }
}
