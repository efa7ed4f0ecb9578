package io.jvmmemory.impl.options;

import static io.jvmmemory.impl.options.Flags.MB;
import static io.jvmmemory.impl.options.Flags.refusal;
import static io.jvmmemory.impl.options.Flags.resolve;
import static io.jvmmemory.options.JvmOptions.MAX_HEAP_SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.List;
import org.junit.jupiter.api.Test;

class SettingsTest {
  @Test
  void lastValueWinsAndEarlierResultsStayAsTheyWere() {
    Jvm.Builder builder = Jvm.builder().flags("-Xmx8m").option(MAX_HEAP_SIZE, 16 * MB);
    Options first = builder.configuration().options();
    Options second = builder.flags(List.of("-Da=b -Xmx1g", "-Xmx32m")).configuration().options();
    assertThat(first.get(MAX_HEAP_SIZE)).isEqualTo(16 * MB);
    assertThat(second.get(MAX_HEAP_SIZE)).isEqualTo(32 * MB);
  }

  @Test
  void checksTheRangeOfATypedValue() {
    assertThatThrownBy(Jvm.builder().option(JvmOptions.NEW_RATIO, 0)::configuration)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("NewRatio=0");
  }

  @Test
  void switchesSelectOneCollector() {
    assertThat(resolve("").collector().name()).isEqualTo("generational");
    assertThat(resolve("-XX:+UseFlatGC -XX:+UseFlatGC").collector().name()).isEqualTo("flat");
    assertThat(resolve("-XX:+UseG1GC -XX:+UseFlatGC -XX:-UseG1GC").collector().name())
        .isEqualTo("flat");
    assertThat(refusal("-XX:+UseFlatGC -XX:+UseSerialGC"))
        .isEqualTo("Multiple garbage collectors selected: -XX:+UseFlatGC -XX:+UseSerialGC");
    assertThat(refusal("-XX:+UseZGC")).contains("UseZGC", "not installed", "flat, generational");
  }

  @Test
  void builderOverridesEverySwitch() {
    Configuration configuration =
        Jvm.builder()
            .collector("flat")
            .flags("-XX:+UseSerialGC -XX:+UseFlatGC -XX:+UseG1GC")
            .configuration();
    assertThat(configuration.collector().name()).isEqualTo("flat");
    assertThat(configuration.notices())
        .containsExactly(
            "Ignored -XX:+UseSerialGC: the collector 'flat' was selected instead.",
            "Ignored -XX:+UseG1GC: the collector 'flat' was selected instead.");
  }

  @Test
  void unknownCollectorListsTheKnownOnes() {
    assertThatThrownBy(Jvm.builder().collector("fast")::configuration)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll("'fast'", "flat, generational");
  }

  @Test
  void optionsOfTheChosenCollectorComeFirst() {
    Option<Integer> chunkSize = Option.number("ChunkSize", 1, 1, 9);
    Configuration configuration =
        Jvm.builder()
            .flags("-XX:ChunkSize=7 -XX:+UseMineGC")
            .collector(
                new SizingOnlyCollector("mine", "UseMineGC", HeapLayout.semispaces(), chunkSize))
            .configuration();
    assertThat(configuration.options().get(chunkSize)).isEqualTo(7);
    assertThat(configuration.notices()).isEmpty();
  }

  @Test
  void reportsOptionsThatTheCollectorHasNoUseFor() {
    String flags = "-Xmn8m -XX:MinHeapFreeRatio=10 -XX:ChunkSize=1k";
    assertThat(resolve(flags).notices())
        .containsExactly(
            "Ignored -XX:ChunkSize=1k: the collector 'generational' has no use for it.");
    assertThat(resolve(flags + " -XX:+UseFlatGC").notices())
        .containsExactly(
            "Ignored -Xmn8m: the collector 'flat' has no use for it.",
            "Ignored -XX:MinHeapFreeRatio=10: the collector 'flat' has no use for it.");
  }

  @Test
  void optionsThatALayoutReadsAreUsed() {
    Option<Long> arena = Option.size("ArenaSize", MB);
    Configuration configuration =
        Jvm.builder()
            .option(arena, 4 * MB)
            .flags("-XX:NewRatio=3")
            .layout(
                options ->
                    HeapGeometry.of(Generation.of(SpaceSize.fixed("arena", options.get(arena)))))
            .configuration();
    assertThat(configuration.geometry().reservedBytes()).isEqualTo(4 * MB);
    assertThat(configuration.notices())
        .singleElement()
        .asString()
        .contains("NewRatio", "on this layout");
  }
}
