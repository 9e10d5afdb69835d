package dev.weir.system.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.system.Counts;
import dev.weir.system.WeirProcess;
import dev.weir.system.WeirProcess.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Kills the real command again and again, while it writes to a topic and a folder. */
class KillTest extends WithKafka {
  private static final long SEED = Long.getLong("weir.test.seed", 1);
  private static final int KILLS = 10;

  /** Moments that chance alone might miss, by the number of the kill. */
  private static final Map<Integer, BrokerProxy.Loss> IN_A_COMMIT =
      Map.of(2, BrokerProxy.Loss.REQUEST, 6, BrokerProxy.Loss.REPLY);

  private final Random moments = new Random(SEED);
  private final Random words = new Random(SEED);
  private final StringBuilder text = new StringBuilder();
  private Topic input;
  private Topic output;

  @Test
  void everyCountIsInTheTopicAndTheFolderExactlyOnce() throws Exception {
    input = kafka.newTopic(3);
    output = kafka.newTopic(2);
    // Thousands of batches' worth, so that no kill finds the job idle.
    sendLines(60_000);
    List<List<String>> seenAfterKills = new ArrayList<>();
    try (BrokerProxy proxy = new BrokerProxy(kafka.address())) {
      String job =
          "%s --to %s --to counts --checkpoint state --interval 5ms"
              .formatted(input.url(), output.urlAt(proxy.address()));
      for (int kill = 0; kill < KILLS; kill++) {
        try (WeirProcess weir = startWordCount(job, "--max-batch 1k --threads " + (1 + kill % 4))) {
          killAtWork(weir, proxy, IN_A_COMMIT.get(kill));
        }
        seenAfterKills.add(Counts.partLines(folder.resolve("counts")));
      }
      long takenAtLastKill = output.offsetsTaken();
      assertSucceeded(wordCount(job, "--threads 5 --until-end"));
      assertThat(output.offsetsTaken() - takenAtLastKill)
          .as("work left at the last kill")
          .isGreaterThan(1000);
    }

    List<String> inTopic = output.lines();
    List<String> inFolder = Counts.partLines(folder.resolve("counts"));
    assertThat(risingCounts(inTopic)).as("seed " + SEED).isEqualTo(risingCounts(inFolder));
    assertThat(Counts.last(inTopic)).as("seed " + SEED).isEqualTo(Counts.of(text.toString()));
    seenAfterKills.forEach(seen -> assertThat(inFolder.subList(0, seen.size())).isEqualTo(seen));
  }

  private void killAtWork(WeirProcess weir, BrokerProxy proxy, BrokerProxy.Loss loss)
      throws Exception {
    // The first write may only make up for the last kill; later ones are this run's own.
    for (int writes = 0; writes < 3; writes++) {
      long before = output.offsetsTaken();
      weir.await("more output", () -> sendLines(2) && output.offsetsTaken() > before + 2);
    }
    if (loss == null) {
      TimeUnit.MICROSECONDS.sleep(moments.nextInt(100_000));
    } else {
      proxy.loseNextCommit(loss);
      weir.await("a commit", () -> sendLines(2) && proxy.hasLostCommit());
    }
    Result killed = weir.kill();
    assertThat(killed.status()).as(killed.err()).isEqualTo(128 + 9);
    if (loss == BrokerProxy.Loss.REQUEST) {
      assertThat(output.hasOpenTransaction()).isTrue();
    }
  }

  /** Returns true, so that input keeps coming while a condition is awaited. */
  private boolean sendLines(int count) throws Exception {
    List<String> lines = Stream.generate(this::line).limit(count).toList();
    lines.forEach(line -> text.append(line).append('\n'));
    input.spread(lines);
    return true;
  }

  /** Some words are in every batch, and others in only one. */
  private String line() {
    return Stream.generate(() -> "w" + words.nextInt(1 << words.nextInt(14)))
        .limit(8)
        .collect(Collectors.joining(" "));
  }

  /** Returns each word's counts in the order of writing, having checked that they only rise. */
  private static Map<String, List<Long>> risingCounts(List<String> lines) {
    Map<String, List<Long>> counts = new HashMap<>();
    for (String line : lines) {
      String[] fields = line.split("\t", -1);
      counts.computeIfAbsent(fields[0], word -> new ArrayList<>()).add(Long.valueOf(fields[1]));
    }
    counts.forEach(
        (word, all) ->
            assertThat(all).as("%s, seed %d", word, SEED).isSorted().doesNotHaveDuplicates());
    return counts;
  }
}
