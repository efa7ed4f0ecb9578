package io.jvmmemory.gc.parts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkBitmapTest {
  private final BareHeap heap = new BareHeap(1024);
  private final MarkBitmap marks = new MarkBitmap(heap);

  @Test
  void agreesWithABitSet() {
    Random random = new Random(1);
    for (int round = 0; round < 40; round++) {
      MarkBitmap bitmap = new MarkBitmap(heap);
      BitSet expected = new BitSet();
      for (int i = 0; i < 5; i++) {
        int start = address(random);
        int end = Math.min(start + 2 + 2 * random.nextInt(i == 0 ? 250 : 20), heap.memory().end());
        bitmap.markRange(start, end);
        expected.set(start, end);
        int object = address(random);
        assertThat(bitmap.tryMark(object)).isEqualTo(!expected.get(object));
        expected.set(object, object + 2);
      }
      assertThat(marked(bitmap)).isEqualTo(expected);
      for (int i = 0; i < 20; i++) {
        int start = address(random);
        int end = Math.max(start, address(random) + 2);
        int nextSet = expected.nextSetBit(start);
        assertThat(bitmap.nextMarked(start, end))
            .isEqualTo(nextSet < 0 ? end : Math.min(nextSet, end));
        assertThat(bitmap.nextUnmarked(start, end))
            .isEqualTo(Math.min(expected.nextClearBit(start), end));

        BitSet inRange = new BitSet();
        inRange.set(start, end);
        inRange.and(expected);
        assertRuns(bitmap.markedRuns(start, end), inRange);
        inRange.flip(start, end);
        assertRuns(bitmap.unmarkedRuns(start, end), inRange);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {130, 256})
  void clearingASpaceLeavesItsNeighboursMarked(int usedWords) {
    BumpSpace space = heap.bumpSpace(256, 256);
    space.claim(usedWords, usedWords);
    marks.markRange(128, space.top());
    marks.markRange(512, 640);

    marks.clear(space);

    BitSet neighbours = new BitSet();
    neighbours.set(128, 256);
    neighbours.set(512, 640);
    assertThat(marked(marks)).isEqualTo(neighbours);
  }

  private static void assertRuns(Runs runs, BitSet expected) {
    for (int start = expected.nextSetBit(0); start >= 0; start = expected.nextSetBit(runs.end())) {
      assertThat(runs.next()).isTrue();
      assertThat(runs.start()).isEqualTo(start);
      assertThat(runs.end()).isEqualTo(expected.nextClearBit(start));
    }
    assertThat(runs.next()).isFalse();
  }

  private int address(Random random) {
    return 2 * random.nextInt(heap.memory().end() / 2);
  }

  private BitSet marked(MarkBitmap bitmap) {
    BitSet words = new BitSet();
    for (int address = 0; address < heap.memory().end(); address += 2) {
      words.set(address, address + 2, bitmap.isMarked(address));
    }
    return words;
  }
}
