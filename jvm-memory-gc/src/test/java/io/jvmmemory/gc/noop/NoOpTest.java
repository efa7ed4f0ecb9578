package io.jvmmemory.gc.noop;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.Script.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.gc.Script;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.SpaceSize;
import org.junit.jupiter.api.Test;

class NoOpTest {
  @Test
  void garbageStaysUntilTheHeapRunsOut() {
    try (Script script = new Script("-XX:+UseEpsilonGC -Xmx2m")) {
      script.object(MB).release();

      CollectionEvent event = script.gc();

      assertThat(event.outcome()).isEqualTo(CollectionOutcome.SKIPPED);
      assertThat(event.freedBytes()).isZero();
      script.object(MB).release();
      assertThatThrownBy(() -> script.bytes(0))
          .isInstanceOf(JvmOutOfMemoryException.class)
          .hasMessageContaining("Java heap space");
    }
  }

  @Test
  void theSpaceGrowsWithoutAPause() {
    HeapLayout growing =
        options -> HeapGeometry.of(Generation.of(new SpaceSize("heap", 64 * KB, MB)));
    try (Script script =
        new Script(Jvm.builder().collector("no-op").layout(growing).flags("-XX:-UseTLAB"))) {
      script.object(64 * KB);
      assertThat(script.usage("heap").committedBytes()).isEqualTo(64 * KB);
      script.object(8 * KB);
      assertThat(script.usage("heap").committedBytes()).isEqualTo(136 * KB);
      script.object(MB - 72 * KB);
      assertThat(script.heap().statistics().collections()).isZero();
    }
  }
}
