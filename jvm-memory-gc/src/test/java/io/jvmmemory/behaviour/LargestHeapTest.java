package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.thread.Handle;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** At the top of the largest heap, a word's address is close to overflowing an int. */
@Tag("acceptance")
class LargestHeapTest extends RuntimeFixture {
  private static final String LARGEST = "-Xms8190m -Xmx8190m";
  private static final int MB_OF_INTS = 1 << 18;
  private static final int NODES = 100_000;

  private final List<Handle> arrays = new ArrayList<>();

  @OnEveryCollector
  void theLargestHeapIsFilledAndCollected(String collector) {
    start(collector, LARGEST);
    fill();
    assertThat(usedBytes()).isGreaterThan(heap.totalUsage().maxBytes() / 100 * 99);

    for (long freed = 0; freed < 64 * MB_OF_INTS; ) {
      Handle newest = arrays.remove(arrays.size() - 1);
      freed += newest.length();
      newest.release();
    }
    Handle link = newList();
    heap.collectYoung();
    heap.collect();

    assertArraysIntact();
    for (int i = NODES; i > 0; i--) {
      assertThat(link.getInt(value)).isEqualTo(i);
      link = link.get(next);
    }
  }

  @Test
  void noOpFillsItToo() {
    start("no-op", LARGEST);
    fill();

    assertThat(usedBytes()).isGreaterThan(Memory.MAX_BYTES - (1 << 20));
    assertArraysIntact();
  }

  private void fill() {
    for (int length = 64 * MB_OF_INTS - 4; length > 1000; length /= 32) {
      boolean fits = true;
      while (fits) {
        fits = tryAdding(length);
      }
    }
  }

  private boolean tryAdding(int length) {
    try {
      Handle array = newArray("[I", length);
      array.setInt(length - 1, arrays.size() + 1);
      return arrays.add(array);
    } catch (JvmOutOfMemoryException full) {
      return false;
    }
  }

  private Handle newList() {
    Handle head = newNode(0);
    for (int i = 1; i <= NODES; i++) {
      newNode(-1).release();
      Handle link = newNode(i);
      link.set(next, head);
      head.release();
      head = link;
    }
    return head;
  }

  private void assertArraysIntact() {
    for (int i = 0; i < arrays.size(); i++) {
      assertThat(arrays.get(i).getInt(arrays.get(i).length() - 1)).isEqualTo(i + 1);
    }
  }
}
