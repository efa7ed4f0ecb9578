package io.jvmmemory.gc.immix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.gc.Script;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImmixTest {
  private static final int LINE = 128;
  private static final int BLOCK = 32 * 1024;

  private static Script script(String collector, String flags) {
    return new Script(
        Jvm.builder()
            .collector(collector)
            .flags("-Xmx2m -XX:-UseTLAB -XX:+VerifyAfterGC " + flags));
  }

  @Test
  void smallObjectsFillFreeLinesAndMediumOnesOverflow() {
    try (Script script = script("immix", "-XX:ImmixDefragThreshold=100")) {
      List<Handle> lines = script.keep(600, LINE - 16);
      long hole = (lines.get(300).address() + LINE - 1) / LINE * LINE;
      script.gc();
      lines.subList(300, 303).forEach(Handle::release);
      script.gc();

      assertThat(script.object(64).address()).isEqualTo(hole);
      assertThat(script.object(4 * LINE).address()).isGreaterThan(lines.get(599).address());
      assertThat(script.object(64).address()).isEqualTo(hole + 64);
    }
  }

  @ParameterizedTest
  @CsvSource({"0, true", "100, false"})
  void aFragmentedHeapIsEvacuatedAroundItsPins(int threshold, boolean moves) {
    try (Script script = script("immix", "-XX:ImmixDefragThreshold=" + threshold)) {
      List<Handle> kept = everyOther(script.keep(8000, 48));
      long address = kept.get(2000).address();
      long neighbour = kept.get(2001).address();
      kept.get(2000).pin();
      script.gc();
      assertThat(script.usage("heap").wastedBytes()).isGreaterThan(3900 * 64);

      script.gc();

      assertThat(kept.get(2000).address()).isEqualTo(address);
      assertThat(kept.get(2001).address() != neighbour).isEqualTo(moves);
      assertThat(script.usage("heap").wastedBytes() < BLOCK).isEqualTo(moves);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"immix", "sticky-immix"})
  void aHeapWithNoFreeLineIsDefragmentedForALargeObject(String collector) {
    try (Script script = script(collector, "")) {
      List<Handle> kept = everyOther(script.fill(48));
      Handle pinned = kept.get(kept.size() / 2);
      long address = pinned.address();
      pinned.pin();

      assertThat(script.object(20 * BLOCK).sizeBytes()).isEqualTo(20 * BLOCK);
      assertThat(pinned.address()).isEqualTo(address);
    }
  }

  @Test
  void anExhaustedHeapReusesTheGapsInLiveLines() {
    try (Script script = script("sticky-immix", "-XX:ImmixHeadroom=0")) {
      List<Handle> objects = script.fill(48);
      objects.get(0).pin(); // Or else the heap would slide.
      long address = objects.get(100).address();
      objects.get(100).release();

      assertThat(script.bytes(48).address()).isEqualTo(address);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"immix", "sticky-immix"})
  void aHeapWithNothingToEvacuateIntoSlides(String collector) {
    try (Script script = script(collector, "-XX:ImmixHeadroom=0")) {
      List<Handle> kept = everyOther(script.fill(48));
      List<Integer> hashes = kept.stream().map(Handle::identityHash).toList();

      assertThat(script.object(30 * BLOCK).sizeBytes()).isEqualTo(30 * BLOCK);
      assertThat(kept.stream().map(Handle::identityHash).toList()).isEqualTo(hashes);
    }
  }

  @Test
  void largeObjectsGiveTheirBlocksBack() {
    try (Script script = script("immix", "")) {
      script.object(55 * BLOCK).release();
      script.keep(55 * 8, BLOCK / 8 - 16).forEach(Handle::release);

      assertThat(script.object(55 * BLOCK).address() % LINE).isZero();
    }
  }

  @Test
  void aYoungCollectionTracesOnlyWhatIsNew() {
    try (Script script = script("sticky-immix", "")) {
      Handle old = script.references(1);
      script.keep(1000, 16).forEach(Handle::newGlobal);
      Handle oldGarbage = script.bytes(16);
      GlobalHandle watch = oldGarbage.newWeakGlobal();
      script.gc();
      oldGarbage.release();
      Handle young = script.bytes(16);
      old.set(0, young);
      young.release();
      script.discard(100, 16);

      CollectionEvent event = script.heap().collectYoung();

      assertThat(event.survivors()).isEqualTo(1);
      assertThat(event.freedBytes()).isEqualTo(100 * 32);
      assertThat(watch.isCleared()).isFalse();
      script.gc();
      assertThat(watch.isCleared()).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ImmixBlockSize, 3k",
    "ImmixBlockSize, 128",
    "ImmixBlockSize, 2m",
    "ImmixLineSize, 8",
    "ImmixLineSize, 1k"
  })
  void sizesArePowersOfTwoInRange(String option, String size) {
    assertThatThrownBy(() -> script("immix", "-XX:" + option + "=" + size))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(option);
  }

  private static List<Handle> everyOther(List<Handle> objects) {
    List<Handle> kept = new ArrayList<>();
    for (int i = 0; i + 1 < objects.size(); i += 2) {
      kept.add(objects.get(i));
      objects.get(i + 1).release();
    }
    return kept;
  }
}
