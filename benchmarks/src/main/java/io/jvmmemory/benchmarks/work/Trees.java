package io.jvmmemory.benchmarks.work;

/** Builds complete binary trees from the leaves up. A node's id is its height, from 1. */
public interface Trees {
  /** The height of a tree. */
  int HEIGHT = 11;

  /** The nodes of a tree. */
  int NODES = (1 << HEIGHT) - 1;

  /** The sum of a tree's ids. */
  int SUM = 2 * NODES - HEIGHT;

  /** Builds one tree, reads every node, and returns the sum of the ids. */
  int buildAndSum();
}
