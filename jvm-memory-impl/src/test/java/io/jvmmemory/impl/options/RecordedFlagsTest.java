package io.jvmmemory.impl.options;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Replays what OpenJDK 17.0.15 made of flags, each time with {@code -XX:+UseSerialGC}. */
class RecordedFlagsTest {
  /** Where the model words the same reason differently. */
  private static final Map<String, String> OWN_WORDING =
      Map.of(
          "-XX:SurvivorRatio=0", "'SurvivorRatio=0': expected a whole number from 1",
          "-XX:NewRatio=0", "'NewRatio=0': expected a whole number from 1",
          "-XX:MaxTenuringThreshold=17",
              "'MaxTenuringThreshold=17': expected a whole number from 0 to 16",
          "-XX:TargetSurvivorRatio=101",
              "'TargetSurvivorRatio=101': expected a whole number from 0 to 100",
          "-XX:MaxHeapFreeRatio=50", "MinHeapFreeRatio is above MaxHeapFreeRatio",
          "-XX:MaxDirectMemorySize=-1", "Improperly specified VM option 'MaxDirectMemorySize=-1'",
          "-XX:MaxPermSize=64m", "MaxPermSize",
          "-XX:SurvivorRatio=1000", "SurvivorRatio (1000) must be at most 640");

  @ParameterizedTest
  @CsvFileSource(resources = "heap-geometry.tsv", delimiter = '\t', numLinesToSkip = 1)
  void sizesTheSpacesAsRecorded(ArgumentsAccessor row) {
    String flags = "-XX:+UseSerialGC " + row.getString(0);
    assertThat(Flags.sizes(flags))
        .isEqualTo(IntStream.rangeClosed(1, 6).mapToObj(row::getLong).toList());
    String warnings = row.getString(10);
    assertThat(Flags.resolve(flags).notices())
        .hasSize(warnings.equals("-") ? 0 : warnings.split("\\|", -1).length);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "bad-flags.tsv", delimiter = '\t', numLinesToSkip = 1)
  void refusesForTheRecordedReason(String flags, int exitCode, String stdout, String stderr) {
    if (stdout.contains("GC triggered before VM initialization")) {
      // The model has no start-up objects, so it runs with the 192K that HotSpot reports.
      assertThat(Flags.sizes(flags).subList(0, 4)).containsOnly(64 * Flags.KB);
      return;
    }
    String output =
        (stdout.equals("-") ? stderr : stdout)
            .replace("Error occurred during initialization of VM\\n", "");
    String lastFlag = flags.substring(flags.lastIndexOf(' ') + 1);
    assertThat(Flags.refusal("-XX:+UseSerialGC " + flags))
        .contains(OWN_WORDING.getOrDefault(lastFlag, output.split("\\\\n", 2)[0]));
  }

  @Test
  void survivorsTakeWhatWouldStartEdenAboveItsMaximum() {
    assertThat(Flags.sizes("-Xms16m -Xmx32m -XX:NewSize=10176k -XX:MaxNewSize=10m"))
        .containsExactly(8388608L, 8388608L, 1015808L, 1048576L, 6356992L, 23068672L);
  }

  @Test
  void derivedMaximumGrowsToHoldAnOldGeneration() {
    assertThat(Flags.sizes("-XX:MaxRAM=512m -Xmn200m"))
        .containsExactly(107413504L, 107413504L, 13369344L, 13369344L, 65536L, 6356992L);
    assertThat(Flags.sizes("-XX:MaxRAM=4m"))
        .containsExactly(1048576L, 2228224L, 131072L, 262144L, 786432L, 5636096L);
  }
}
