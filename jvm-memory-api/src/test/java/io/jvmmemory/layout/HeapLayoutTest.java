package io.jvmmemory.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.layout.Generation.Form;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class HeapLayoutTest {
  private static final long MB = 1L << 20;

  /** {@code -Xms30m -Xmx60m}. */
  private static final Options OPTIONS =
      new Options() {
        private final Map<Option<?>, Long> given =
            Map.of(JvmOptions.INITIAL_HEAP_SIZE, 30 * MB, JvmOptions.MAX_HEAP_SIZE, 60 * MB);

        @Override
        public <T> T get(Option<T> option) {
          return isSet(option) ? option.type().cast(given.get(option)) : option.defaultValue();
        }

        @Override
        public boolean isSet(Option<?> option) {
          return given.containsKey(option);
        }
      };

  @Test
  void flatLayoutsTakeTheMaximumHeapAtOnce() {
    assertThat(HeapLayout.singleSpace().geometry(OPTIONS).spaces())
        .containsExactly(space("heap", 60, 60));
    assertThat(HeapLayout.semispaces().geometry(OPTIONS).spaces())
        .containsExactly(space("semispace-0", 30, 30), space("semispace-1", 30, 30));
  }

  @Test
  void appelsNurseryBorrowsItsAddresses() {
    HeapGeometry geometry = HeapLayout.appel().geometry(OPTIONS);
    assertThat(geometry.spaces()).containsExactly(space("nursery", 30, 30), space("old", 30, 60));
    assertThat(geometry.reservedBytes()).isEqualTo(60 * MB);
  }

  @Test
  void middleGenerationsComeOutOfOld() {
    assertThat(HeapLayout.hotSpot().geometry(OPTIONS).spaces())
        .containsExactly(
            space("eden", 8, 16),
            space("survivor-0", 1, 2),
            space("survivor-1", 1, 2),
            space("old", 20, 40));
    assertThat(HeapLayout.generations(3).geometry(OPTIONS).spaces())
        .endsWith(
            space("survivor-1", 1, 2),
            space("middle-1-eden", 8, 8),
            space("middle-1-survivor-0", 1, 1),
            space("middle-1-survivor-1", 1, 1),
            space("old", 10, 30));
  }

  @Test
  void anyNumberOfGenerationsThatFitsFillsTheHeap() {
    for (int count = 2; count <= 55; count++) {
      HeapGeometry geometry = HeapLayout.generations(count).geometry(OPTIONS);
      assertThat(geometry.generations()).hasSize(count);
      assertThat(geometry.reservedBytes()).isEqualTo(60 * MB);
    }
    assertRefused(() -> HeapLayout.generations(56).geometry(OPTIONS), "raise -Xms and -Xmx");
    assertRefused(() -> HeapLayout.generations(1), "at least 2");
  }

  @Test
  void refusesMalformedSpaces() {
    assertRefused(() -> SpaceSize.fixed("empty", 0), "'empty'");
    assertRefused(() -> SpaceSize.fixed("odd", 1000), "multiples of 512");
    assertRefused(() -> space("backwards", 2, 1), "initial <= maximum");
  }

  @Test
  void refusesMalformedGenerations() {
    SpaceSize a = space("a", 1, 1);
    SpaceSize b = space("b", 1, 2);
    Generation elastic = new Generation("young", Form.ELASTIC, List.of(a));
    assertRefused(() -> new Generation("g", Form.SEMISPACES, List.of(a)), "takes 2");
    assertRefused(() -> new Generation("g", Form.SEMISPACES, List.of(a, b)), "must be equal");
    assertRefused(HeapGeometry::of, "at least one generation");
    assertRefused(() -> HeapGeometry.of(Generation.of(a), Generation.of(a)), "named 'a'");
    assertRefused(() -> HeapGeometry.of(elastic), "youngest of several");
    assertRefused(() -> HeapGeometry.of(Generation.of(b), elastic), "youngest of several");
  }

  private static SpaceSize space(String name, long initialMb, long maxMb) {
    return new SpaceSize(name, initialMb * MB, maxMb * MB);
  }

  private static void assertRefused(ThrowingCallable call, String reason) {
    assertThatExceptionOfType(ConfigurationException.class)
        .isThrownBy(call)
        .withMessageContaining(reason);
  }
}
