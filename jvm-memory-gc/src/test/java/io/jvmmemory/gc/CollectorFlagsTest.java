package io.jvmmemory.gc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.gc.copying.Copying;
import io.jvmmemory.layout.HeapLayout;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CollectorFlagsTest {
  @Test
  void freeRatiosMustBeInOrder() {
    assertThatThrownBy(
            Jvm.builder().flags("-XX:MinHeapFreeRatio=80 -XX:MaxHeapFreeRatio=50")::configuration)
        .isInstanceOf(ConfigurationException.class)
        .hasMessage("MinHeapFreeRatio (80) must be less than or equal to MaxHeapFreeRatio (50)");
  }

  @Test
  void everyCollectorRefusesAForeignLayoutWithoutAHeap() {
    for (String name : List.of("mark-sweep", "copying", "mark-compact", "generational")) {
      HeapLayout foreign =
          name.equals("generational") ? HeapLayout.semispaces() : HeapLayout.hotSpot();
      assertThatThrownBy(Jvm.builder().collector(name).layout(foreign)::configuration)
          .isInstanceOf(ConfigurationException.class)
          .hasMessageStartingWith("Collector '" + name + "' needs");
    }
  }

  @Test
  void onlyGenerationalHasAUseForTenuringFlags() {
    Jvm.Builder builder =
        Jvm.builder().flags("-XX:OldCollector=mark-sweep -XX:MaxTenuringThreshold=3 -Xmn8m");
    assertThat(builder.configuration().notices()).isEmpty();
    assertThat(builder.collector("copying").configuration().notices())
        .hasSize(3)
        .allMatch(notice -> notice.contains("'copying' has no use"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:MinHeapFreeRatio=50 -XX:MaxHeapFreeRatio=50",
        "-XX:OldCollector=mark-sweep -XX:StartUpReserve=0"
      })
  void flagsOnTheEdgeOfAContradictionAreAccepted(String flags) {
    assertThat(Jvm.builder().flags(flags).configuration().notices()).isEmpty();
  }

  @Test
  void aNameThatTwoInstalledCollectorsShareSelectsNeither() {
    Jvm.Builder builder = Jvm.builder().install(new Copying());
    assertThat(builder.collector("mark-sweep").configuration().collector().name())
        .isEqualTo("mark-sweep");
    assertThatThrownBy(builder.collector("copying")::configuration)
        .hasMessageContaining("The name 'copying' selects several collectors");
  }
}
