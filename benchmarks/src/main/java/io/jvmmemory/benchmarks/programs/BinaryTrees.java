package io.jvmmemory.benchmarks.programs;

import org.jspecify.annotations.Nullable;

/** Allocation: short-lived trees beside one that lives on. */
public final class BinaryTrees {
  private final @Nullable BinaryTrees left;
  private final @Nullable BinaryTrees right;

  private BinaryTrees(@Nullable BinaryTrees left, @Nullable BinaryTrees right) {
    this.left = left;
    this.right = right;
  }

  public static void main(String[] args) {
    BinaryTrees kept = build(17);
    long nodes = 0;
    for (int round = Integer.parseInt(args[0]); round > 0; round--) {
      nodes += build(16).count();
    }
    System.out.println(nodes + kept.count());
  }

  private static BinaryTrees build(int depth) {
    return depth == 0
        ? new BinaryTrees(null, null)
        : new BinaryTrees(build(depth - 1), build(depth - 1));
  }

  private int count() {
    return left == null || right == null ? 1 : 1 + left.count() + right.count();
  }
}
