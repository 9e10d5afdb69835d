package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitsTest {
  @ParameterizedTest
  @CsvSource({
    "100ms,100",
    "5s,5000",
    "1.5 S,1500",
    "10m,600000",
    "10min,600000",
    "1h,3600000",
    "7d,604800000",
    "0,0"
  })
  void readsDurations(String typed, long millis) {
    assertThat(new Units.Time().convert(typed)).hasMillis(millis);
  }

  @ParameterizedTest
  @CsvSource({
    "512,512",
    "64k,65536",
    "256m,268435456",
    "256MB,268435456",
    "2GiB,2147483648",
    "0.5g,536870912",
    "0,0"
  })
  void readsSizes(String typed, long bytes) {
    assertThat(new Units.Size().convert(typed)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"5", "-1s", "soon", "1,5s", ""})
  void refusesWhatIsNoDuration(String typed) {
    assertThatThrownBy(() -> new Units.Time().convert(typed))
        .hasMessageContaining("a duration such as 100ms");
  }
}
