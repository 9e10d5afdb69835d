package dev.weir.checkpoint.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitLogTest {
  private final SampleLog sample = new SampleLog();

  @Test
  void aTakeOverFindsTheLastCommitAndDeletesOnlyBlobsOfLaterOnes() {
    sample.append(0);
    sample.write(Names.OUTPUT, 2);
    Commit last = sample.append(0);
    sample.write(Names.OUTPUT, 3);
    sample.write(Names.STATE, 3);

    assertThat(CommitLog.takeOver(sample.store).last()).isEqualTo(last);
    assertThat(sample.numbers(Names.STATE)).containsExactly(1L, 2L);
    assertThat(sample.numbers(Names.OUTPUT)).containsExactly(2L);
  }

  @Test
  void aSequenceIsNotUsedTwice() {
    Commit commit = sample.append(0);

    assertThatThrownBy(() -> sample.log.append(commit)).hasMessage("commit 1 in place of 2");
  }

  @Test
  void aGapInTheChainIsDamage() {
    sample.append(0);
    sample.append(0);
    Commit last = sample.append(0);
    sample.store.delete(Names.numbered(Names.COMMITS, 2));

    assertThatThrownBy(() -> sample.log.positions(last))
        .hasMessageContaining("commit/0000000000000002 is missing");
  }

  @Test
  void aChangedBlobIsDamage() {
    Blob blob = sample.write(Names.STATE, 1).get(0);
    sample.store.put(blob.name(), new byte[blob.bytes() - 1]);

    assertThatThrownBy(() -> blob.read(sample.store))
        .hasMessageContaining(blob.name() + " has changed");
  }

  @Test
  void twoAttemptsAtOneCommitDoNotOverwriteEachOther() {
    Blob first = sample.write(Names.STATE, 1).get(0);
    BlobWriter retry = new BlobWriter(sample.store, Names.STATE, 1, 1, 0);
    retry.nextRecord().writeByte(7);

    assertThat(retry.finish().get(0).read(sample.store)).containsExactly(7);
    assertThat(first.read(sample.store)).hasSize(SampleLog.STATE_BYTES);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 127, 128})
  void aRollingSnapshotHoldsEachKeyGroupOnce(int groupsPerCommit) {
    List<Integer> imaged = new ArrayList<>();
    sample.append(0);
    Snapshot snapshot;
    do {
      snapshot = sample.append(groupsPerCommit).snapshot();
      IntStream.range(0, Snapshot.KEY_GROUPS).filter(snapshot::hasImageOf).forEach(imaged::add);
      assertThat(snapshot.base()).isEqualTo(snapshot.isWhole() ? 2 : 1);
    } while (!snapshot.isWhole());

    assertThat(imaged).hasSize(Snapshot.KEY_GROUPS).doesNotHaveDuplicates();
  }
}
