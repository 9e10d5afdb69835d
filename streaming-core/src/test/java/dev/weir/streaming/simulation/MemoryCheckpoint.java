package dev.weir.streaming.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.batch.internal.memory.PageStore;
import dev.weir.checkpoint.internal.log.Commit;
import dev.weir.checkpoint.internal.log.CommitLog;
import dev.weir.checkpoint.internal.log.Names;
import dev.weir.checkpoint.internal.store.CheckpointStore;
import dev.weir.checkpoint.internal.store.OwnershipLostException;
import dev.weir.checkpoint.internal.store.ScratchStore;
import dev.weir.checkpoint.internal.store.UncertainWriteException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;

/** A checkpoint that any process can take over, and that may then lose unsynced writes. */
final class MemoryCheckpoint {
  final NavigableMap<String, byte[]> blobs = new TreeMap<>();
  int commits;

  private final Random random;
  private final Deque<Runnable> undoUnsynced = new ArrayDeque<>();
  private final List<Runnable> delayed = new ArrayList<>();
  private SimulatedProcess owner;

  MemoryCheckpoint(Random random) {
    this.random = random;
  }

  CheckpointStore openFor(SimulatedProcess process) {
    return new Handle(process);
  }

  boolean isOwnedBy(SimulatedProcess process) {
    return owner == process;
  }

  Map<String, byte[]> copy() {
    return Map.copyOf(blobs);
  }

  void restore(Map<String, byte[]> copy) {
    undoUnsynced.clear();
    blobs.clear();
    blobs.putAll(copy);
  }

  List<String> names(String kind) {
    return List.copyOf(blobs.subMap(kind, Names.after(kind)).keySet());
  }

  /** Reads the commits from a copy, so as not to take the checkpoint over. */
  List<Commit> log() {
    ScratchStore copy = new ScratchStore(new PageStore(new MemoryBudget(Long.MAX_VALUE)));
    blobs.forEach(copy::put);
    CommitLog log = CommitLog.takeOver(copy);
    return names(Names.COMMITS).stream().map(name -> log.read(Names.number(name))).toList();
  }

  private void set(String name, byte[] bytes) {
    byte[] before = blobs.put(name, bytes);
    undoUnsynced.push(() -> blobs.compute(name, (unused, now) -> before));
  }

  private void clear(Map<String, byte[]> range) {
    Map<String, byte[]> before = Map.copyOf(range);
    range.clear();
    undoUnsynced.push(() -> blobs.putAll(before));
  }

  private final class Handle implements CheckpointStore {
    private final SimulatedProcess process;

    Handle(SimulatedProcess process) {
      this.process = process;
    }

    @Override
    public String location() {
      return "simulated";
    }

    @Override
    public void takeOwnership() {
      process.step("checkpoint take");
      delayed.forEach(Runnable::run);
      delayed.clear();
      for (int lost = random.nextInt(undoUnsynced.size() + 1); lost > 0; lost--) {
        undoUnsynced.pop().run();
      }
      undoUnsynced.clear();
      owner = process;
    }

    @Override
    public void confirmOwnership() {
      process.step("checkpoint confirm");
      requireOwner();
    }

    private void requireOwner() {
      if (owner != process) {
        throw new OwnershipLostException(location());
      }
    }

    private void write(String step, Runnable effect) {
      Fault fault = process.step("checkpoint " + step);
      requireOwner();
      switch (fault) {
        case NONE, REPLY_LOST -> effect.run();
        case DELAYED -> delayed.add(effect);
        case REQUEST_LOST -> {}
      }
      if (fault != Fault.NONE) {
        throw new UncertainWriteException(location(), SimulatedProcess.INJECTED, null);
      }
    }

    @Override
    public void put(String name, byte[] bytes) {
      write("put " + name, () -> set(name, bytes));
    }

    @Override
    public void commit(String name, byte[] bytes) {
      write(
          "commit",
          () -> {
            assertThat(blobs.put(name, bytes)).as("what %s overwrote", name).isNull();
            undoUnsynced.clear();
            commits++;
          });
    }

    @Override
    public void delete(String name) {
      write("delete", () -> clear(blobs.subMap(name, true, name, true)));
    }

    @Override
    public void deleteRange(String from, String to) {
      write("delete range", () -> clear(blobs.subMap(from, to)));
    }

    @Override
    public byte[] get(String name) {
      process.step("checkpoint get");
      return blobs.get(name);
    }

    @Override
    public List<String> list(String from, String to, int limit) {
      process.step("checkpoint list");
      return blobs.subMap(from, to).keySet().stream().limit(limit).toList();
    }

    @Override
    public Optional<String> last(String from, String to) {
      process.step("checkpoint last");
      return blobs.subMap(from, true, to, false).descendingKeySet().stream().findFirst();
    }

    @Override
    public void close() {}
  }
}
