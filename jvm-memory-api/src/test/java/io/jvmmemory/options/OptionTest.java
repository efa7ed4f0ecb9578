package io.jvmmemory.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.error.ConfigurationException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionTest {
  private enum Policy {
    FIRST_FIT,
    BEST_FIT
  }

  private static final Option<Long> SIZE = Option.size("Size", 0);
  private static final Option<Integer> COUNT = Option.number("Count", 1, 1, 2048);
  private static final Option<Double> SHARE = Option.decimal("Share", 1, 0, 100);
  private static final Option<Policy> POLICY = Option.choice("Policy", Policy.BEST_FIT);

  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "010, 10",
    "0x1F, 31",
    "2k, 2048",
    "2K, 2048",
    "0x10m, 16777216",
    "3g, 3221225472",
    "1T, 1099511627776",
    "9223372036854775807, 9223372036854775807"
  })
  void readsSizes(String text, long bytes) {
    assertThat(SIZE.parse(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "-1", "1.5g", "64mb", "k", "1 k", "١", "9223372036854775808", "8388608t"})
  void refusesWhatIsNoSize(String text) {
    assertRefused(SIZE, text, "a whole number of bytes");
  }

  @Test
  void keepsNumbersInRange() {
    assertThat(COUNT.parse("1")).isEqualTo(1);
    assertThat(COUNT.parse("2k")).isEqualTo(2048);
    for (String text : List.of("0", "2049", "4294967297")) {
      assertRefused(COUNT, text, "from 1 to 2048");
    }
  }

  @Test
  void readsDecimalsWithAPoint() {
    assertThat(Stream.of("75", "12.5", "7.5e1").map(SHARE::parse))
        .containsExactly(75.0, 12.5, 75.0);
    for (String text : List.of("12,5", "75%", "75.", ".5", "NaN", "1d", "100.1")) {
      assertRefused(SHARE, text, "from 0.0 to 100.0");
    }
    assertThatThrownBy(() -> SHARE.check(Double.NaN)).isInstanceOf(ConfigurationException.class);
  }

  @Test
  void readsChoicesInAnyCaseAndLocale() {
    Locale original = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    try {
      assertThat(Stream.of("first-fit", "FIRST_FIT").map(POLICY::parse))
          .containsOnly(Policy.FIRST_FIT);
      assertRefused(POLICY, "next-fit", "first-fit or best-fit");
    } finally {
      Locale.setDefault(original);
    }
  }

  private static void assertRefused(Option<?> option, String text, String expected) {
    assertThatThrownBy(() -> option.parse(text))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll(option.name() + "=" + text, expected);
  }
}
