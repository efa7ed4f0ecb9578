package io.jvmmemory.lab.compare;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.lab.workload.Workloads;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.SpaceSize;

/**
 * Finds the smallest heap in which collectors of one space run the standard {@code fragmenting}
 * workload.
 */
public final class SmallestHeap {
  private static final int STEP_KB = 32;
  private static final int MAX_KB = 32 * 1024;
  private static final int SEEDS = 3;

  private SmallestHeap() {}

  /** Prints a line for each seed and each collector that the arguments name. */
  public static void main(String[] collectors) {
    for (int seed = 1; seed <= SEEDS; seed++) {
      Workload workload =
          Workloads.standard(1, seed).stream()
              .filter(standard -> standard.name().equals("fragmenting"))
              .findFirst()
              .orElseThrow();
      for (String collector : collectors) {
        System.out.println(
            "seed " + seed + ", " + collector + ": " + kilobytes(workload, collector) + " KB");
      }
    }
  }

  /** Bisects to a size in which the workload runs, and one step below which it does not. */
  static int kilobytes(Workload workload, String collector) {
    int failing = 0;
    int running = MAX_KB;
    while (running - failing > STEP_KB) {
      int middle = (failing + running) / 2;
      if (runs(workload, collector, middle)) {
        running = middle;
      } else {
        failing = middle;
      }
    }
    if (running == MAX_KB) {
      throw new IllegalStateException(collector + " needs " + MAX_KB + " KB or more");
    }
    return running;
  }

  private static boolean runs(Workload workload, String collector, int kilobytes) {
    // -Xmx comes in steps of 2 MB, and a layout in steps of 512 bytes.
    HeapGeometry heap = HeapGeometry.of(Generation.of(SpaceSize.fixed("heap", 1024L * kilobytes)));
    try (Jvm jvm = Jvm.builder().collector(collector).layout(options -> heap).build()) {
      workload.run(jvm);
      return true;
    } catch (JvmOutOfMemoryException e) {
      return false;
    }
  }
}
