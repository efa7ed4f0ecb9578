package io.jvmmemory.gc.parts;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.SpaceUsage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Compares the space with a map of its holes. */
class FreeListSpaceTest {
  private static final int WORDS = 32 * 1024;

  private final BareHeap heap = new BareHeap(WORDS);
  private final FreeListSpace space = new FreeListSpace(heap, BareHeap.size(WORDS, WORDS), 128);
  private final MarkBitmap marks = new MarkBitmap(heap);
  private final Random random = new Random(1);
  private final Map<Integer, Integer> holes = new HashMap<>();
  private final BitSet used = new BitSet();
  private final List<Long> objects = new ArrayList<>();
  private int top = space.start();

  @Test
  void takesASmallestHoleThatFitsAndCoalescesWhenSwept() {
    long tablesAtStart = heap.sideTableBytes;
    for (int largest : new int[] {200, 140, 20, 260}) {
      for (int i = 0; i < 300; i++) {
        int words = 4 + 2 * random.nextInt(largest / 2);
        claim(words, words + 2 * random.nextInt(3));
        assertUsage();
      }
      objects.removeIf(object -> random.nextInt(3) == 0);
      sweep();
      assertUsage();
    }
    objects.clear();
    sweep();
    assertThat(space.isEmpty()).isTrue();
    assertThat(heap.sideTableBytes).isEqualTo(tablesAtStart);
  }

  @Test
  void whatIsGivenBackCanBeClaimedAgain() {
    space.claim(WORDS, WORDS);
    space.release(200, 204);
    space.unclaim(300, 426);
    space.release(500, 628);
    space.release(700, 702);

    for (long hole : new long[] {Extent.of(500, 628), Extent.of(300, 426), Extent.of(200, 204)}) {
      assertThat(space.largestFreeWords()).isEqualTo(words(hole));
      assertThat(space.claim(words(hole) + 2, WORDS)).isEqualTo(Extent.NONE);
      assertThat(space.claim(words(hole), WORDS)).isEqualTo(hole);
    }
    assertThat(space.largestFreeWords()).isZero();
    assertThat(space.usage().wastedBytes()).isEqualTo(8);
  }

  private void claim(int min, int max) {
    Optional<Integer> best =
        holes.values().stream().filter(hole -> hole >= min).min(Integer::compare);
    long extent = space.claim(min, max);
    int wilderness = space.limit() - top;
    if (best.isPresent()) {
      assertThat(holes.remove(Extent.start(extent))).isEqualTo(best.get());
      assertThat(words(extent)).isEqualTo(Math.min(max, best.get()));
      addHole(Extent.end(extent), Extent.start(extent) + best.get());
    } else if (min <= wilderness) {
      assertThat(extent).isEqualTo(Extent.of(top, top + Math.min(max, wilderness)));
      top = Extent.end(extent);
    } else {
      assertThat(extent).isEqualTo(Extent.NONE);
      return;
    }
    objects.add(extent);
    used.set(Extent.start(extent), Extent.end(extent));
  }

  private void sweep() {
    marks.clear(space);
    used.clear();
    for (long object : objects) {
      marks.markRange(Extent.start(object), Extent.end(object));
      used.set(Extent.start(object), Extent.end(object));
    }
    space.sweep(marks);

    holes.clear();
    top = Math.max(space.start(), used.length());
    for (int hole = used.nextClearBit(space.start()); hole < top; ) {
      int end = used.nextSetBit(hole);
      addHole(hole, end);
      hole = used.nextClearBit(end);
    }
  }

  private void addHole(int start, int end) {
    if (end - start >= Memory.MIN_OBJECT_WORDS) {
      holes.put(start, end - start);
    }
  }

  private void assertUsage() {
    long free = (long) space.limit() - top;
    long largest = free;
    for (int hole : holes.values()) {
      free += hole;
      largest = Math.max(largest, hole);
    }
    assertThat(space.usage())
        .isEqualTo(
            new SpaceUsage(
                "space", 4L * used.cardinality(), 4 * free, 4 * largest, 4L * WORDS, 4L * WORDS));
  }

  private static int words(long extent) {
    return Extent.end(extent) - Extent.start(extent);
  }
}
