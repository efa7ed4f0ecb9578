package io.jvmmemory.gc.parts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.heap.SpaceUsage;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BumpSpaceTest {
  private final BareHeap heap = new BareHeap(2048);
  private final BumpSpace space = new BumpSpace(heap.memory(), BareHeap.size(256, 1024), 128);

  @Test
  void claimsAdjoinUntilTheLastWordIsTaken() {
    assertThat(space.claim(4, 100)).isEqualTo(Extent.of(128, 228));
    space.unclaim(200, 228);
    assertThat(space.claim(186, 186)).isEqualTo(Extent.NONE);
    assertThat(space.claim(184, 500)).isEqualTo(Extent.of(200, 384));
    assertThat(space.freeWords()).isZero();
  }

  @Test
  void releasedBufferIsWastedUntilTheSpaceIsCleared() {
    space.claim(100, 100);
    space.release(198, 228);
    assertThat(space.usage()).isEqualTo(new SpaceUsage("space", 280, 624, 624, 1024, 4096));
    assertThat(heap.memory().next(198)).isEqualTo(228);

    space.clear();
    assertThat(space.usage()).isEqualTo(new SpaceUsage("space", 0, 1024, 1024, 1024, 4096));
  }

  @Test
  void containsOnlyWhatIsCommitted() {
    assertThat(IntStream.of(127, 128, 383, 384).filter(space::contains)).containsExactly(128, 383);
    assertThat(space.reservedEnd()).isEqualTo(1152);
  }

  @Test
  void resizingRoundsUpAndRespectsContentsAndMaximum() {
    space.claim(130, 130);
    Map<Integer, Integer> capacities = Map.of(0, 256, 384, 384, 385, 512, 5000, 1024);
    capacities.forEach(
        (wanted, capacity) -> {
          space.resize(wanted);
          assertThat(space.capacityWords()).as("for %d", wanted).isEqualTo(capacity);
        });
  }

  @Test
  void onlyAnEmptySpaceRelocatesOrHoldsBack() {
    space.relocate(512, 640);
    assertThatThrownBy(() -> space.holdBack(130)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(space.claim(4, 1000)).isEqualTo(Extent.of(512, 640));

    assertThatThrownBy(() -> space.relocate(128, 256))
        .hasMessage("Space 'space' must be empty to relocate");
    assertThatThrownBy(() -> space.holdBack(2))
        .hasMessage("Space 'space' must be empty to hold words back");
  }

  /** Ten words are held back. Dead runs of 8, 12 and 20 words follow, each before 10 live ones. */
  @ParameterizedTest
  @CsvSource({"6, 138, 0", "8, 156, 8", "20, 178, 20", "40, 208, 40"})
  void deadSpaceIsKeptUpToTheAllowance(int allowed, int fixedEnd, int keptWords) {
    MarkBitmap marks = new MarkBitmap(heap);
    space.holdBack(10);
    assertThat(space.usage().wastedBytes()).isEqualTo(40);
    space.claim(70, 70);
    IntStream.of(146, 168, 198).forEach(live -> marks.markRange(live, live + 10));

    assertThat(space.keepDeadSpace(marks, allowed)).isEqualTo(fixedEnd);
    assertThat(space.usage().wastedBytes()).isEqualTo(4L * (10 + keptWords));
  }
}
