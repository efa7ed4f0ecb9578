package io.jvmmemory.impl.metadata;

import java.util.Arrays;

/** The metadata of one class. */
final class ClassSize {
  private final long classBytes;
  private final long[] blocks;

  ClassSize(long classBytes, long... blocks) {
    this.classBytes = classBytes;
    this.blocks = blocks;
  }

  /** Returns the part for the class space: the class itself, with its dispatch tables. */
  long classBytes() {
    return classBytes;
  }

  /** Returns the sizes of the other parts, each of which is allocated in one piece. */
  long[] blocks() {
    return blocks;
  }

  long totalBytes() {
    return classBytes + Arrays.stream(blocks).sum();
  }
}
