package dev.weir.checkpoint.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every {@link CheckpointStore} must do. A store's test extends this. */
public abstract class CheckpointStoreContract {
  protected CheckpointStore store;

  protected abstract CheckpointStore open() throws InterruptedException;

  @BeforeEach
  public void takeOwnership() throws InterruptedException {
    store = open();
    store.takeOwnership();
  }

  @AfterEach
  public void close() {
    store.close();
  }

  private void putAll(String... names) {
    for (String name : names) {
      store.put(name, name.getBytes(UTF_8));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 600, 3 << 20})
  public void returnsWhatWasPutOrCommitted(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);

    store.put("put", bytes);
    store.commit("committed", bytes);

    assertThat(store.get("put")).isEqualTo(bytes);
    assertThat(store.require("committed")).isEqualTo(bytes);
  }

  @Test
  public void aMissingBlobIsNullOrDamage() {
    assertThat(store.get("a")).isNull();
    assertThatThrownBy(() -> store.require("a"))
        .isInstanceOf(DamagedCheckpointException.class)
        .hasMessageContainingAll(store.location(), "a is missing");
  }

  @Test
  public void listsAHalfOpenRangeInNameOrder() {
    putAll("d", "b", "a", "c", "b/1");

    assertThat(store.list("b", "d", 9)).containsExactly("b", "b/1", "c");
    assertThat(store.list("b", "d", 2)).containsExactly("b", "b/1");
    assertThat(store.list("b", "b", 9)).isEmpty();
  }

  @Test
  public void findsTheLastNameOfAHalfOpenRange() {
    putAll("a", "c", "d", "f");

    assertThat(store.last("c", "f")).contains("d");
    assertThat(store.last("c", "d")).contains("c");
    assertThat(store.last("b", "c")).isEmpty();
  }

  @Test
  public void deletesOneNameOrAHalfOpenRange() {
    putAll("a", "b", "c", "d", "e");

    store.delete("e");
    store.delete("never there");
    store.deleteRange("b", "d");
    store.deleteRange("a", "a");

    assertThat(store.list("a", "z", 9)).containsExactly("a", "d");
    assertThat(store.get("b")).isNull();
    assertThat(store.last("a", "d")).contains("a");
  }

  @Test
  public void aRangeMaySpanSeveralKindsOfBlob() {
    putAll("state/1", "output/2", "output/1", "commit/1");

    assertThat(store.list("a", "z", 3)).containsExactly("commit/1", "output/1", "output/2");
    assertThat(store.last("a", "p")).contains("output/2");
    assertThat(store.last("a", "z")).contains("state/1");

    store.deleteRange("output/2", "z");
    assertThat(store.list("a", "z", 9)).containsExactly("commit/1", "output/1");
    store.deleteRange("output/", "output/2");
    assertThat(store.list("a", "z", 9)).containsExactly("commit/1");
  }

  @Test
  public void aNameCanBeUsedAgain() {
    putAll("a", "b");
    store.deleteRange("b", "c");

    store.put("a", new byte[] {1});
    store.put("b", new byte[] {2});

    assertThat(store.get("a")).containsExactly(1);
    assertThat(store.get("b")).containsExactly(2);
  }

  @Test
  public void takingOwnershipAnewKeepsAllThatCameBeforeACommit() {
    putAll("a", "b", "output/1");
    store.delete("a");
    store.commit("c", new byte[0]);

    store.takeOwnership();

    store.confirmOwnership();
    assertThat(store.list("a", "z", 9)).containsExactly("b", "c", "output/1");
  }
}
