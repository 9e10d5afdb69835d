package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.batch.Pair;
import dev.weir.batch.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LeadersTest {
  @Property(seed = "1")
  void holdsWhatSortingAllCountsGives(@ForAll long seed) {
    Random random = new Random(seed);
    Leaders leaders = new Leaders(1 + random.nextInt(5));
    Map<Text, Long> counts = new HashMap<>();
    for (int i = 0; i < 100; i++) {
      Text word = Text.of("w" + random.nextInt(12));
      leaders.offer(Pair.of(word, counts.merge(word, 1L + random.nextInt(3), Long::sum)));

      List<Pair<Text, Long>> all =
          counts.entrySet().stream()
              .map(count -> Pair.of(count.getKey(), count.getValue()))
              .sorted(Leaders.ORDER)
              .toList();
      assertThat(all.stream().filter(leaders::contains))
          .isEqualTo(all.stream().limit(leaders.limit()).toList());
    }
  }

  @Test
  void anOlderCountDoesNotReplaceANewerOne() {
    Leaders leaders = new Leaders(2);
    leaders.offer(Pair.of(Text.of("ant"), 1500L));
    leaders.offer(Pair.of(Text.of("ant"), 3L));
    leaders.offer(Pair.of(Text.of("bee"), 750L));
    assertThat(leaders.table())
        .containsExactly(
            "  count                        word",
            "  1,500  ####################  ant",
            "    750  ##########            bee");
  }
}
