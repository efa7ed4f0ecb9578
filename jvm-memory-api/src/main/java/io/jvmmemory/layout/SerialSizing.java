package io.jvmmemory.layout;

import static io.jvmmemory.options.JvmOptions.INITIAL_HEAP_SIZE;
import static io.jvmmemory.options.JvmOptions.MAX_HEAP_SIZE;
import static io.jvmmemory.options.JvmOptions.MAX_NEW_SIZE;
import static io.jvmmemory.options.JvmOptions.NEW_RATIO;
import static io.jvmmemory.options.JvmOptions.NEW_SIZE;
import static io.jvmmemory.options.JvmOptions.SURVIVOR_RATIO;

import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.options.Options;

/** The generation sizes that JDK 17's Serial collector derives from its flags. */
final class SerialSizing {
  private static final long GRAIN = 64L << 10;
  private static final long DEFAULT_OLD_SIZE = 5312L << 10;

  /** One grain each for eden and the survivors. */
  static final long MIN_YOUNG = 3 * GRAIN;

  private final long initialHeap;
  private final long maxHeap;
  private final long survivorRatio;
  private final long initialYoung;
  private final long maxYoung;

  SerialSizing(Options options) {
    initialHeap = options.get(INITIAL_HEAP_SIZE);
    maxHeap = options.get(MAX_HEAP_SIZE);
    survivorRatio = options.get(SURVIVOR_RATIO);
    if (options.isSet(SURVIVOR_RATIO) && survivorRatio > maxHeap / GRAIN) {
      throw new ConfigurationException(
          "SurvivorRatio ("
              + survivorRatio
              + ") must be at most "
              + maxHeap / GRAIN
              + " for this -Xmx");
    }
    long parts = options.get(NEW_RATIO) + 1L;

    long newSize = Math.max(MIN_YOUNG, alignDown(options.get(NEW_SIZE)));
    if (newSize >= initialHeap) {
      newSize = initialHeap - GRAIN;
    }
    long givenMax =
        Math.max(newSize, Math.min(alignDown(options.get(MAX_NEW_SIZE)), maxHeap - GRAIN));
    if (newSize + DEFAULT_OLD_SIZE > maxHeap) {
      double shrink = (double) maxHeap / (double) (newSize + DEFAULT_OLD_SIZE);
      newSize = Math.max(MIN_YOUNG, alignDown((long) ((double) newSize * shrink)));
    }

    long max =
        options.isSet(MAX_NEW_SIZE) ? givenMax : Math.max(newSize, alignDown(maxHeap / parts));
    long initial;
    if (initialHeap == maxHeap) {
      initial = options.isSet(NEW_SIZE) ? newSize : max;
      max = initial;
    } else if (options.isSet(NEW_SIZE)) {
      initial = newSize;
    } else {
      initial = Math.max(newSize, Math.min(alignDown(initialHeap / parts), max));
    }
    maxYoung = max;
    initialYoung = Math.max(initial, initialHeap - (maxHeap - max));
  }

  long initialYoung() {
    return initialYoung;
  }

  long maxYoung() {
    return maxYoung;
  }

  long initialOld() {
    return initialHeap - initialYoung;
  }

  long maxOld() {
    return maxHeap - maxYoung;
  }

  long survivor(long generationBytes) {
    return Math.max(GRAIN, alignDown(generationBytes / (survivorRatio + 2)));
  }

  static long alignDown(long bytes) {
    return bytes & -GRAIN;
  }
}
