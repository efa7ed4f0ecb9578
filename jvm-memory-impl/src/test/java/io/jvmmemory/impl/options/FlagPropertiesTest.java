package io.jvmmemory.impl.options;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Configuration;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.options.JvmOptions;
import java.util.Locale;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

class FlagPropertiesTest {
  @Property(seed = "1", tries = 3000)
  void anyLineResolvesOrIsRefusedAlikeInEveryLocale(@ForAll("lines") String line) {
    String outcome = outcome(line, Locale.ROOT);
    assertThat(outcome(line, Locale.forLanguageTag("tr-TR"))).isEqualTo(outcome);
    assertThat(outcome(line, Locale.GERMANY)).isEqualTo(outcome);
    Statistics.collect(outcome.startsWith("refused"));
    Predicate<Double> common = share -> share > 10;
    Statistics.coverage(
        coverage -> {
          coverage.check(true).percentage(common);
          coverage.check(false).percentage(common);
        });
  }

  @Property(seed = "2", tries = 5000)
  void sizesOfAnyMagnitudeFillTheHeapExactly(@ForAll("sizings") String line) {
    Configuration configuration;
    try {
      configuration = Flags.resolve(line);
    } catch (ConfigurationException e) {
      assertThat(e.getMessage())
          .matches("(Too (small|large)|Initial heap size|Invalid|SurvivorRatio).*");
      return;
    }
    HeapGeometry geometry = configuration.geometry();
    assertThat(geometry.reservedBytes())
        .isEqualTo(configuration.options().get(JvmOptions.MAX_HEAP_SIZE));
    assertThat(geometry.spaces().stream().mapToLong(SpaceSize::initialBytes).sum())
        .isEqualTo(configuration.options().get(JvmOptions.INITIAL_HEAP_SIZE));
  }

  @Provide
  Arbitrary<String> sizings() {
    Arbitrary<Long> bytes =
        Combinators.combine(
                Arbitraries.longs().greaterOrEqual(0), Arbitraries.integers().between(0, 44))
            .as((bits, shift) -> (Long.MAX_VALUE - bits) >> shift);
    Arbitrary<String> sizes =
        Combinators.combine(
                Arbitraries.of(
                    "-Xmx", "-Xms", "-Xmn", "-XX:NewSize=", "-XX:MaxNewSize=", "-XX:MaxRAM="),
                bytes)
            .as((flag, value) -> flag + value);
    Arbitrary<String> ratios =
        Combinators.combine(
                Arbitraries.of("-XX:NewRatio=", "-XX:SurvivorRatio="),
                Arbitraries.integers().greaterOrEqual(1))
            .as((flag, value) -> flag + value);
    return Arbitraries.oneOf(sizes, sizes, sizes, ratios)
        .list()
        .ofMaxSize(5)
        .map(flags -> String.join(" ", flags));
  }

  @Provide
  Arbitrary<String> lines() {
    Arbitrary<String> pieces =
        Arbitraries.of(
            "-Xmx",
            "-Xss",
            "-XMX",
            "-XX:",
            "-XX:+",
            "-XX:-",
            "-D",
            "-cp",
            "INITIALHEAPSIZE",
            "ThreadStackSize",
            "UseTLAB",
            "UseG1GC",
            "=",
            "64",
            "0x",
            "m",
            "G",
            ".5",
            ",5",
            " ",
            "\r\n",
            "\\",
            "\"",
            "'",
            "#",
            "JAVA_OPTS=",
            "export ",
            "$JAVA_OPTS",
            ";");
    Arbitrary<String> flags =
        Arbitraries.of(
            " -Xmx64M ",
            " -Xms1G ",
            " -XX:InitialRAMPercentage=12.5 ",
            " -XX:+UseFlatGC ",
            " -Di=I ",
            " -XX:-UseTLAB ");
    return Arbitraries.oneOf(pieces, pieces, flags, flags, Arbitraries.strings().ofMaxLength(3))
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join("", parts));
  }

  private static String outcome(String line, Locale locale) {
    Locale original = Locale.getDefault();
    Locale.setDefault(locale);
    try {
      Configuration configuration = Flags.resolve(line);
      return configuration.geometry() + " " + configuration.notices();
    } catch (ConfigurationException e) {
      return "refused: " + e.getMessage();
    } finally {
      Locale.setDefault(original);
    }
  }
}
