package io.jvmmemory.gc.fidelity;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.Script.MB;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Makes random flags, and steps in proportion to the heap that they give. */
final class WorkloadGenerator {

  private static final int MAX_COUNT = 2000;

  private final SplittableRandom random;
  private final List<String> flags = new ArrayList<>(List.of("-XX:+UseSerialGC"));
  private final List<Step> steps = new ArrayList<>();
  private final long[] held = new long[Step.SLOTS];
  private final int heapBytes;
  private final int edenBytes;

  private WorkloadGenerator(long seed) {
    random = new SplittableRandom(seed);
    int heap = oneOf(64, 96, 128, 192, 256);
    int initial = heap / oneOf(1, 1, 2, 4);
    flags.add("-Xms" + initial + "m");
    flags.add("-Xmx" + heap + "m");
    int young;
    if (chance(40)) {
      young = initial * random.nextInt(20, 60) / 100;
      flags.add("-Xmn" + young + "m");
    } else {
      young = heap / (option("NewRatio", 2, 1, 3, 4) + 1);
    }
    int survivorRatio = option("SurvivorRatio", 8, 1, 2, 4, 6, 16);
    option("MaxTenuringThreshold", 15, 0, 1, 2, 3, 6, 16);
    option("TargetSurvivorRatio", 50, 10, 30, 70, 90);
    option("MinHeapFreeRatio", 40, 10, 20, 50);
    option("MaxHeapFreeRatio", 70, 50, 60, 90, 100);
    heapBytes = heap * MB;
    edenBytes = young * MB / (survivorRatio + 2) * survivorRatio;
    if (chance(25)) {
      flags.add("-XX:PretenureSizeThreshold=" + edenBytes / oneOf(2, 4, 10, 100) / KB + "k");
    }
    if (chance(25)) {
      flags.add("-XX:-UseTLAB");
    }
  }

  /** Returns a workload that allocates this many times the size of eden. */
  static Workload generate(long seed, int edenFills) {
    return new WorkloadGenerator(seed).workload(edenFills);
  }

  private Workload workload(int edenFills) {
    // Beyond about 80% of the heap, the live data no longer fits.
    long liveLimit = (long) heapBytes * oneOf(10, 25, 40, 60, 80, 110) / 100;
    int keepPercent = oneOf(20, 40, 60);
    for (long allocated = 0; allocated < (long) edenFills * edenBytes; ) {
      if (chance(1)) {
        steps.add(new Step(Step.Kind.COLLECT, 0, 0, 0));
      }
      if (chance(20)) {
        dropOne();
      }
      Step step = allocation(chance(keepPercent) ? Step.Kind.KEEP : Step.Kind.WASTE);
      steps.add(step);
      allocated += Math.min(step.totalBytes(), edenBytes);
      if (step.kind() == Step.Kind.KEEP) {
        held[step.slot()] = step.totalBytes();
      }
      while (Arrays.stream(held).sum() > liveLimit) {
        dropOne();
      }
    }
    return new Workload(flags, steps);
  }

  /** Returns a batch of small or middling arrays, one large array, or one larger than eden. */
  private Step allocation(Step.Kind kind) {
    int slot = random.nextInt(Step.SLOTS);
    if (chance(3)) {
      return new Step(kind, slot, 1, sizeBetween(edenBytes, 2 * edenBytes));
    }
    if (chance(50)) {
      return new Step(kind, slot, 1, sizeBetween(edenBytes / 16, edenBytes));
    }
    int bytes = sizeBetween(Step.HEADER_BYTES, edenBytes / 16);
    int most = Math.min(MAX_COUNT, edenBytes / 4 / bytes);
    return new Step(kind, slot, random.nextInt(1, most + 1), bytes);
  }

  private void dropOne() {
    int[] full = IntStream.range(0, Step.SLOTS).filter(slot -> held[slot] > 0).toArray();
    if (full.length > 0) {
      int slot = oneOf(full);
      held[slot] = 0;
      steps.add(new Step(Step.Kind.DROP, slot, 0, 0));
    }
  }

  /** Each order of magnitude is equally likely. */
  private int sizeBetween(int least, int most) {
    return (int) (least * StrictMath.pow((double) most / least, random.nextDouble())) & -Long.BYTES;
  }

  /** Sets an option to one of {@code others} or leaves it alone, and returns its value. */
  private int option(String name, int byDefault, int... others) {
    if (chance(50)) {
      return byDefault;
    }
    int value = oneOf(others);
    flags.add("-XX:" + name + "=" + value);
    return value;
  }

  private int oneOf(int... values) {
    return values[random.nextInt(values.length)];
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }
}
