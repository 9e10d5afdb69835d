package dev.weir.checkpoint.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.internal.memory.MemoryBudget;
import dev.weir.batch.internal.memory.PageStore;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ScratchStoreTest extends CheckpointStoreContract {
  private final PageStore pages = new PageStore(new MemoryBudget(1 << 20));

  @Override
  protected CheckpointStore open() {
    return new ScratchStore(pages);
  }

  @AfterEach
  void closePages() {
    pages.close();
  }

  @Test
  void givesItsMemoryBack() {
    for (String name : List.of("a", "a", "b", "c")) {
      store.put(name, new byte[100]);
    }
    store.delete("a");
    store.deleteRange("b", "c");
    assertThat(pages.budget().usedBytes()).isEqualTo(100);

    store.close();

    assertThat(pages.budget().usedBytes()).isZero();
  }
}
