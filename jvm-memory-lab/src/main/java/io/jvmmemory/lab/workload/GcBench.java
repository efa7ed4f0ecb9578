package io.jvmmemory.lab.workload;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.thread.RawAccess;

/** See {@link Workloads#gcBench}. Unlike the original, it reads every tree before dropping it. */
record GcBench(int maxDepth) implements Workload {
  private static final int ARRAY = 0;

  @Override
  public String name() {
    return "gcbench";
  }

  @Override
  public long run(Jvm jvm) {
    try (Mutator mutator = new Mutator(jvm)) {
      Trees trees = new Trees(mutator, ClassDefinition.named("lab.GcBenchNode").field("pad", "I"));
      int stretchDepth = maxDepth + 2;
      trees.pushBottomUp(stretchDepth);
      long checksum = trees.popAndWeigh();

      trees.pushTopDown(maxDepth);
      mutator.frame.setReference(ARRAY, newArray(mutator, Trees.nodeCount(stretchDepth)));
      for (int depth = Trees.MIN_DEPTH; depth <= maxDepth; depth += 2) {
        int count = 2 * Trees.nodeCount(stretchDepth) / Trees.nodeCount(depth);
        for (int i = 0; i < count; i++) {
          trees.pushTopDown(depth);
          checksum += trees.popAndWeigh();
        }
        for (int i = 0; i < count; i++) {
          trees.pushBottomUp(depth);
          checksum += trees.popAndWeigh();
        }
      }
      return checksum + trees.popAndWeigh() + sum(mutator.raw, mutator.frame.getReference(ARRAY));
    }
  }

  private static long newArray(Mutator mutator, int length) {
    long array = mutator.raw.allocateArray(mutator.load("[D"), length);
    for (int i = 0; i < length; i++) {
      mutator.raw.setDouble(array, i, i);
    }
    return array;
  }

  private static long sum(RawAccess raw, long array) {
    long sum = 0;
    for (int i = raw.length(array) - 1; i >= 0; i--) {
      sum += (long) raw.getDouble(array, i);
    }
    return sum;
  }
}
