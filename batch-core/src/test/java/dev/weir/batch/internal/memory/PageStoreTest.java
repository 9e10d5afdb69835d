package dev.weir.batch.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PageStoreTest {
  private final MemoryBudget budget = new MemoryBudget(100);
  private final PageStore store = new PageStore(budget);

  @AfterEach
  void closeStore() {
    store.close();
  }

  @Test
  void spillsOnlyWhatTheBudgetCannotHold() {
    byte[] bytes = new byte[100];
    Page held = store.store(bytes);
    Page spilled = store.store(new byte[] {1, 2, 3});

    assertThat(held.bytes()).isSameAs(bytes);
    assertThat(spilled.bytes()).containsExactly(1, 2, 3);
    assertThat(store.spilledBytes()).isEqualTo(3);
    assertThat(budget.usedBytes()).isEqualTo(100);
  }

  @Test
  void pagesKeepTheirBytesWhileOthersComeAndGo() {
    Random random = new Random(1);
    List<Pair<Page, byte[]>> live = new ArrayList<>();
    for (int step = 0; step < 500 || !live.isEmpty(); step++) {
      if (live.isEmpty() || (step < 500 && random.nextBoolean())) {
        byte[] bytes = new byte[random.nextInt(80)];
        random.nextBytes(bytes);
        live.add(Pair.of(store.store(bytes.clone()), bytes));
      } else {
        Pair<Page, byte[]> page = live.remove(random.nextInt(live.size()));
        assertThat(page.key().bytes()).isEqualTo(page.value());
        page.key().free();
      }
      assertThat(budget.usedBytes()).isBetween(0L, 100L);
    }

    assertThat(store.spilledBytes()).isPositive();
    assertThat(budget.usedBytes()).isZero();
  }

  @Test
  void anInterruptedReaderDoesNotCloseTheSpillFile() {
    Page spilled = store.store(new byte[101]);

    Thread.currentThread().interrupt();
    try {
      assertThat(spilled.bytes()).hasSize(101);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(spilled.bytes()).hasSize(101);
  }
}
