package io.jvmmemory.lab.workload;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;

/** See {@link Workloads#binaryTrees}. */
record BinaryTrees(int maxDepth) implements Workload {
  @Override
  public String name() {
    return "binary-trees";
  }

  @Override
  public long run(Jvm jvm) {
    try (Mutator mutator = new Mutator(jvm)) {
      Trees trees = new Trees(mutator, ClassDefinition.named("lab.TreeNode"));
      trees.pushBottomUp(maxDepth + 1);
      long checksum = trees.popAndWeigh();

      trees.pushBottomUp(maxDepth);
      for (int depth = Trees.MIN_DEPTH; depth <= maxDepth; depth += 4) {
        for (int i = 1 << (maxDepth - depth + Trees.MIN_DEPTH); i > 0; i--) {
          trees.pushBottomUp(depth);
          checksum += trees.popAndWeigh();
        }
      }
      return checksum + trees.popAndWeigh();
    }
  }
}
