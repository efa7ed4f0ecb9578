package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import java.util.Arrays;

/**
 * Segregated fits: a list of holes for each size, linked through their first words. All but the
 * head also link back, so that a hole can leave when a neighbour is freed.
 *
 * <p>Small sizes index a table. Larger ones are kept sorted, and are few, since n different sizes
 * take about n squared words of heap.
 */
final class FreeLists {
  private static final int SMALL_WORDS = 2 * Long.SIZE;
  private static final int INITIAL_LARGE_SIZES = 16;
  private static final int PREVIOUS_WORD = 2;

  private final CollectorContext context;
  private final Memory memory;
  private final int[] smallHeads;
  private long nonEmptySmall;
  private int[] largeSizes;
  private int[] largeHeads;
  private int largeCount;
  private int totalWords;

  FreeLists(CollectorContext context) {
    this.context = context;
    memory = context.memory();
    smallHeads = context.newIntTable(Long.SIZE);
    largeSizes = context.newIntTable(INITIAL_LARGE_SIZES);
    largeHeads = context.newIntTable(INITIAL_LARGE_SIZES);
  }

  int totalWords() {
    return totalWords;
  }

  int largestWords() {
    if (largeCount > 0) {
      return largeSizes[largeCount - 1];
    }
    return 2 * (Long.SIZE - 1 - Long.numberOfLeadingZeros(nonEmptySmall | 1));
  }

  void clear() {
    Arrays.fill(smallHeads, 0);
    nonEmptySmall = 0;
    largeCount = 0;
    totalWords = 0;
    resizeLarge(INITIAL_LARGE_SIZES);
  }

  void add(int hole, int words) {
    totalWords += words;
    if (words < SMALL_WORDS) {
      nonEmptySmall |= 1L << (words / 2);
      link(smallHeads, words / 2, hole);
      return;
    }
    int list = largeListOfAtLeast(words);
    if (list == largeCount || largeSizes[list] != words) {
      insertLargeList(list, words);
    }
    link(largeHeads, list, hole);
  }

  /** Removes and returns a smallest hole of at least {@code words}, or returns 0. */
  int takeBestFit(int words) {
    long fitting = words < SMALL_WORDS ? nonEmptySmall & (-1L << (words / 2)) : 0;
    if (fitting != 0) {
      int list = Long.numberOfTrailingZeros(fitting);
      return takeSmall(list, smallHeads[list]);
    }
    int list = largeListOfAtLeast(words);
    return list == largeCount ? 0 : takeLarge(list, largeHeads[list]);
  }

  void remove(int hole, int words) {
    if (words < SMALL_WORDS) {
      takeSmall(words / 2, hole);
    } else {
      takeLarge(largeListOfAtLeast(words), hole);
    }
  }

  private int takeSmall(int list, int hole) {
    unlink(smallHeads, list, hole);
    totalWords -= 2 * list;
    if (smallHeads[list] == 0) {
      nonEmptySmall &= ~(1L << list);
    }
    return hole;
  }

  private int takeLarge(int list, int hole) {
    unlink(largeHeads, list, hole);
    totalWords -= largeSizes[list];
    if (largeHeads[list] == 0) {
      shiftLargeLists(list + 1, list);
    }
    return hole;
  }

  private int largeListOfAtLeast(int words) {
    int found = Arrays.binarySearch(largeSizes, 0, largeCount, words);
    return found >= 0 ? found : ~found;
  }

  private void insertLargeList(int list, int words) {
    if (largeCount == largeSizes.length) {
      resizeLarge(2 * largeCount);
    }
    shiftLargeLists(list, list + 1);
    largeSizes[list] = words;
    largeHeads[list] = 0;
  }

  private void shiftLargeLists(int from, int to) {
    System.arraycopy(largeSizes, from, largeSizes, to, largeCount - from);
    System.arraycopy(largeHeads, from, largeHeads, to, largeCount - from);
    largeCount += to - from;
  }

  private void resizeLarge(int length) {
    largeSizes = context.resize(largeSizes, length);
    largeHeads = context.resize(largeHeads, length);
  }

  private void link(int[] heads, int list, int hole) {
    linkBack(heads[list], hole);
    memory.store(hole, heads[list]);
    heads[list] = hole;
  }

  private void unlink(int[] heads, int list, int hole) {
    int next = memory.load(hole);
    if (heads[list] == hole) {
      heads[list] = next;
    } else {
      int previous = memory.load(hole + PREVIOUS_WORD);
      memory.store(previous, next);
      linkBack(next, previous);
    }
  }

  private void linkBack(int hole, int previous) {
    if (hole != 0) {
      memory.store(hole + PREVIOUS_WORD, previous);
    }
  }
}
