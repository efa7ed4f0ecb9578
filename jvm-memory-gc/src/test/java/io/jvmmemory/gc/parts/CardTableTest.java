package io.jvmmemory.gc.parts;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Compares the table with a set of slots, in three generations of 256 words each. */
class CardTableTest {
  private static final int OLD = 128;
  private static final int MIDDLE = 384;
  private static final int YOUNG = 640;
  private static final int[] VALUES = {0, OLD, MIDDLE - 2, MIDDLE, YOUNG - 2, YOUNG, YOUNG + 100};

  private final BareHeap heap = new BareHeap(768);
  private final Memory memory = heap.memory();
  private final CardTable cards = new CardTable(heap, YOUNG);
  private final Set<Integer> expected = new TreeSet<>();
  private final Random random = new Random(1);

  @BeforeEach
  void watch() {
    cards.watch(MIDDLE, YOUNG);
  }

  @Test
  void watchesAllButTheYoungestGenerationFromAnyThread() {
    assertThat(heap.watchedLimit).isEqualTo(YOUNG);
    assertThat(cards.isThreadSafe()).isTrue();
  }

  @Test
  void remembersExactlyTheSlotsThatReferToAYoungerGeneration() {
    long tablesAtStart = heap.sideTableBytes;
    cards.remember(YOUNG, YOUNG + 100);
    for (int value : VALUES) {
      for (int slot : new int[] {YOUNG - 1, MIDDLE, MIDDLE - 1, OLD, OLD + 1, OLD}) {
        cards.beforeStore(OLD, slot, 0, value);
        expect(slot, value);
      }
      assertDrainsAsExpected();
      for (int slot : new int[] {YOUNG - 1, MIDDLE, MIDDLE - 1, OLD, OLD + 1, OLD}) {
        cards.remember(slot, value);
        expect(slot, value);
      }
      assertDrainsAsExpected();
    }
    assertThat(heap.sideTableBytes).isEqualTo(tablesAtStart);
  }

  @Test
  void arrayCopyIsRememberedAsItsStoresWouldBe() {
    for (int round = 0; round < 30; round++) {
      int slot = (random.nextBoolean() ? OLD : MIDDLE) + random.nextInt(100);
      int source = YOUNG + random.nextInt(100);
      int count = random.nextInt(100);
      for (int i = 0; i < count; i++) {
        memory.store(source + i, VALUES[random.nextInt(VALUES.length)]);
        expect(slot + i, memory.load(source + i));
      }
      cards.beforeCopy(memory, OLD, slot, source, count);
      assertDrainsAsExpected();
    }
  }

  @Test
  void rebuildsFromTheObjectsOfASpace() {
    heap.owner.defineArray(1, ValueType.REFERENCE, false);
    BumpSpace space = heap.bumpSpace(OLD, 256);
    for (int words : new int[] {64, 10, 70, 4}) {
      int array = Extent.start(space.claim(words, words));
      memory.store(array + Memory.CLASS_WORD, 1);
      memory.store(array + Memory.LENGTH_WORD, words - Memory.ELEMENTS_WORD);
      for (int slot = array + Memory.ELEMENTS_WORD; slot < array + words; slot++) {
        memory.store(slot, VALUES[random.nextInt(VALUES.length)]);
        expect(slot, memory.load(slot));
      }
    }
    space.release(OLD + 64, OLD + 74);
    expected.removeIf(slot -> slot >= OLD + 64 && slot < OLD + 74);
    cards.remember(MIDDLE, YOUNG);

    cards.clear();
    cards.rememberAll(space);

    assertDrainsAsExpected();
  }

  private void expect(int slot, int value) {
    if (value >= OLD && (value - OLD) / 256 > (slot - OLD) / 256) {
      expected.add(slot);
    }
  }

  private void assertDrainsAsExpected() {
    List<Integer> slots = new ArrayList<>();
    cards.drain(
        (window, mask) -> {
          assertThat(mask).as("a dirty card's slots").isNotZero();
          IntStream.range(0, 32)
              .filter(i -> (mask >>> i & 1) != 0)
              .forEach(i -> slots.add(window + i));
        });
    assertThat(slots).isEqualTo(List.copyOf(expected));
    expected.clear();
  }
}
