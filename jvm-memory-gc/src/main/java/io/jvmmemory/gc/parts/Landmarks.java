package io.jvmmemory.gc.parts;

import java.util.Arrays;

/**
 * Where {@link Workers} can cut a compaction into pieces of about equal work. A {@link MarkBitmap}
 * does not show where an object starts if it follows another, so a {@link Marker} samples some.
 */
final class Landmarks {
  /** Enough to end together. More would only lengthen the planning, which is not shared. */
  private static final int PIECES_PER_WORKER = 256;

  private final Workers workers;
  private final int[] objects;

  Landmarks(Workers workers, int[] samples) {
    this.workers = workers;
    int stride = Math.max(1, samples.length / (PIECES_PER_WORKER * workers.count()));
    objects = new int[samples.length / stride];
    Arrays.setAll(objects, i -> samples[i * stride]);
    Arrays.sort(objects);
  }

  /** Returns no landmarks, which leaves a compaction to the pausing thread. */
  static Landmarks none() {
    return new Landmarks(Workers.alone(), new int[0]);
  }

  Workers workers() {
    return workers;
  }

  boolean repaySharing() {
    return objects.length > 0 && workers.repay((long) objects.length * workers.grainWords());
  }

  /** Returns the first landmark above {@code address}, or {@code end} if none is before it. */
  int after(int address, int end) {
    int found = Arrays.binarySearch(objects, address + 1);
    int index = found < 0 ? ~found : found;
    return index < objects.length ? Math.min(objects[index], end) : end;
  }
}
