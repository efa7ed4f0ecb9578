package io.jvmmemory.benchmarks.work;

import java.util.SplittableRandom;

/** The forms of a live graph. Nodes are numbered in the order of their addresses. */
public enum Shape {
  /** A balanced binary tree in address order: a node, its left subtree, then its right. */
  TREE {
    @Override
    void link(int[] left, int[] right) {
      linkSubtree(left, right, 0, left.length);
    }
  },

  /** A binary tree over shuffled nodes, whose spare slots point anywhere and so make cycles. */
  SCATTERED {
    @Override
    void link(int[] left, int[] right) {
      int count = left.length;
      SplittableRandom random = new SplittableRandom(1);
      int[] order = new int[count];
      // Node 0 is the root, so it stays first.
      for (int i = 1; i < count; i++) {
        int other = 1 + random.nextInt(i);
        order[i] = order[other];
        order[other] = i;
      }
      for (int i = 0; i < count; i++) {
        left[order[i]] = 2 * i + 1 < count ? order[2 * i + 1] : random.nextInt(count);
        right[order[i]] = 2 * i + 2 < count ? order[2 * i + 2] : random.nextInt(count);
      }
    }
  },

  /** One singly linked list. */
  LIST {
    @Override
    void link(int[] left, int[] right) {
      for (int i = 1; i < left.length; i++) {
        left[i - 1] = i;
      }
    }
  },

  /** One reference array that holds every node. */
  WIDE {
    @Override
    void link(int[] left, int[] right) {}

    @Override
    int rootCount(int nodes) {
      return nodes;
    }
  },

  /** {@link #TREE}, with byte arrays of 16 bytes to 1 MB among its nodes. */
  MIXED {
    @Override
    void link(int[] left, int[] right) {
      TREE.link(left, right);
    }
  };

  /** Sets the edges between nodes, which start as {@link Blueprint#NONE}. */
  abstract void link(int[] left, int[] right);

  /** Returns how many of the first nodes the root array holds. */
  int rootCount(int nodes) {
    return 1;
  }

  private static void linkSubtree(int[] left, int[] right, int root, int end) {
    int middle = root + 1 + (end - root) / 2;
    if (root + 1 < middle) {
      left[root] = root + 1;
      linkSubtree(left, right, root + 1, middle);
    }
    if (middle < end) {
      right[root] = middle;
      linkSubtree(left, right, middle, end);
    }
  }
}
