package dev.weir.streaming.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.streaming.BadRecordPolicy;
import dev.weir.streaming.connector.Marker;
import dev.weir.streaming.connector.WriterId;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job makes of the markers that it finds in its sinks, or misses. */
class MarkerRulesTest {
  private static final String OLD_COPY = "one of them is an old copy";

  private final World world = new World(1);
  private final CountingJob job = new CountingJob();

  @ParameterizedTest
  @ValueSource(strings = {"events", "/events"})
  void anOlderCopyOfTheCheckpointIsRefused(String sink) {
    job.eventSinks = List.of(sink);
    job.countSinks = List.of();
    SimulatedProcess process = world.launch(job).runTo("function map", 1);
    Map<String, byte[]> copy = world.checkpoint.copy();
    process.finish();
    world.checkpoint.restore(copy);

    assertThatThrownBy(() -> world.run(job)).hasMessageContainingAll(sink, OLD_COPY);
    Oracle.assertEachRecordOnce(world.rows(sink), job);
  }

  @Test
  void anOlderCopyOfTheSinkIsRefused() {
    SimulatedProcess process = world.launch(job).runTo("function map", 1);
    Map<WriterId, Marker> copy = Map.copyOf(world.table("events").markers);
    process.finish();
    world.table("events").markers.putAll(copy);

    assertThatThrownBy(() -> world.run(job)).hasMessageContainingAll("events", OLD_COPY);
  }

  @Test
  void aCopyWithAnotherCommitOfTheSameSequenceIsRefused() {
    job.eventSinks = List.of("events");
    job.countSinks = List.of();
    world.launch(job).runTo("function map", 1).kill();
    Map<String, byte[]> fork = world.checkpoint.copy();
    world.launch(job).runTo("events publish", 0).kill();
    Map<String, byte[]> unpublished = world.checkpoint.copy();
    world.checkpoint.restore(fork);
    world.launch(job).runTo("function map", 1).kill();
    world.checkpoint.restore(unpublished);

    assertThatThrownBy(() -> world.run(job)).hasMessageContaining(OLD_COPY);
  }

  @Test
  void allSinksAreCheckedBeforeAnyIsWrittenTo() {
    SimulatedProcess process = world.launch(job).runTo("events publish", 1);
    process.kill();
    world.table("counts").markers.replaceAll((id, marker) -> new Marker(99, 0, 0));
    int transactions = world.table("events").transactions;

    assertThatThrownBy(() -> world.run(job)).hasMessageContainingAll("counts", OLD_COPY);
    assertThat(world.table("events").transactions).isEqualTo(transactions);
  }

  @Test
  void aLargeBatchTakesSeveralTransactionsAndResumesAmongThem() throws InterruptedException {
    job.publishBytes = 1;
    SimulatedProcess process = world.launch(job);
    process.runUntil(step -> world.rows("events").size() == 3);
    process.kill();

    assertThat(world.table("events").markers.values()).extracting(Marker::records).containsOnly(3L);
    Oracle.assertRecovers(world, job);
  }

  @Test
  void aMarkerIsSeededBeforeASinksFirstCommit() {
    job.eventSinks = List.of();
    world.launch(job).runTo("function map", 1).kill();
    job.eventSinks = List.of("events");
    // With no clock to speak of, no refresh can stand in for the seed.
    world.clockMillis = 0;

    world.launch(job).runTo("checkpoint commit", 0).kill();

    assertThat(world.table("events").markers).hasSize(1);
  }

  @Test
  void aMarkerIsRefreshedWhileTheJobIsIdle() {
    job.idleAfter(2);
    job.batchMillis = Duration.ofMinutes(10).toMillis();
    SimulatedProcess process = world.launch(job);

    process.runFor(Duration.ofDays(8));

    assertThat(Duration.ofMillis(world.clockMillis - world.table("events").markedAtMillis))
        .isLessThan(Duration.ofHours(2));
    process.stop();
    assertThat(world.rows("events")).hasSize(4);
  }

  @Test
  void anExpiredMarkerIsSeededAgainIfNothingIsOwed() throws InterruptedException {
    world.run(job);
    world.table("events").markers.clear();
    world.disk.paths("/counts", ".marker").forEach(world.disk::remove);
    job.recordsPerPartition += 4;

    world.launch(job).runTo("events publish", 0).kill();

    Oracle.assertRecovers(world, job);
  }

  @Test
  void anExpiredMarkerStopsTheJobIfOutputIsOwed() {
    world.launch(job).runTo("events publish", 1).kill();
    world.table("events").markers.clear();

    assertThatThrownBy(() -> world.run(job))
        .hasMessageContainingAll("events has lost its marker", "--drop-output 'events'");
    assertThat(world.rows("events")).hasSize(4);
  }

  @Test
  void outputThatWasGivenUpStaysGivenUpAfterAKill() {
    world.launch(job).runTo("counts publish", 1).kill();
    world.table("events").markers.clear();
    job.settings = builder -> builder.dropOutput("events");

    world.launch(job).runTo("checkpoint commit", 0).kill();
    world.run(job);

    // That output had arrived, which nobody could tell.
    Oracle.assertExactlyOnce(world, job);
  }

  @ParameterizedTest
  @ValueSource(strings = {"events", "/events"})
  void aStartWithoutASinkThatIsOwedOutputIsRefusedUnlessThatIsDropped(String sink) {
    job.eventSinks = List.of("other", sink);
    world.launch(job).runTo("other publish", 1).kill();
    job.eventSinks = List.of("other");

    assertThatThrownBy(() -> world.run(job))
        .hasMessageContainingAll("no longer writes to", "--drop-output '" + sink + "'");

    job.settings = builder -> builder.dropOutput(sink);
    world.run(job);
    Oracle.assertEachRecordOnce(world.rows("other"), job);
  }

  @Test
  void droppingOutputThatCanBePublishedLosesNothing() throws InterruptedException {
    world.launch(job).runTo("events publish", 1).kill();
    job.settings = builder -> builder.dropOutput("events").dropOutput("/events");

    Oracle.assertRecovers(world, job);
  }

  @Test
  void afterACleanEndSinksMayGoAndComeBack() {
    world.run(job);
    job.eventSinks = List.of();
    job.recordsPerPartition++;
    world.run(job);
    job.eventSinks = List.of("events", "/events");
    job.recordsPerPartition++;

    world.run(job);

    assertThat(world.rows("events")).hasSize(18).isEqualTo(world.rows("/events"));
  }

  @Test
  void aSinkThatIsOutOfReachAtTheStartIsNamed() {
    SimulatedProcess process = world.launch(job);
    process.faults = step -> step.startsWith("counts") ? Fault.REQUEST_LOST : Fault.NONE;

    assertThat(process.runToEnd()).hasMessage("Cannot write to counts: injected fault.");
  }

  @Test
  void aRejectedRecordFailsTheJobUntilTheSinkTakesIt() throws InterruptedException {
    world.table("events").rejects = row -> row.startsWith("1:2 ");
    for (int run = 0; run < 2; run++) {
      assertThatThrownBy(() -> world.run(job))
          .hasMessageContainingAll(
              "events rejects a record: it is too large", "--on-bad-record skip");
    }

    world.table("events").rejects = row -> false;
    Oracle.assertRecovers(world, job);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 15, 1000})
  void underSkipOnlyTheRejectedRecordsAreLeftOut(long publishBytes) {
    Predicate<String> rejected = row -> row.matches("(0:0|0:3|1:2|1:3|1:7) .*");
    world.table("events").rejects = rejected;
    job.publishBytes = publishBytes;
    job.settings = builder -> builder.onBadRecord(BadRecordPolicy.SKIP);

    world.launch(job).runTo("events fence", 1).kill();
    world.run(job);

    assertThat(world.rows("events"))
        .hasSize(11)
        .isEqualTo(world.rows("/events").stream().filter(rejected.negate()).toList());
  }
}
