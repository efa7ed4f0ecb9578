package io.jvmmemory.impl.direct;

import io.jvmmemory.error.ReleasedHandleException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one buffer. They are on the host's heap, which gets them back even while views
 * remain.
 */
final class Block {
  static final int NO_OWNER = -1;

  final int capacity;

  /** Where the table of owners has this block's. */
  final int ownerIndex;

  private volatile @Nullable ByteBuffer bigEndian;
  private volatile @Nullable ByteBuffer littleEndian;

  Block(byte[] bytes, int ownerIndex) {
    capacity = bytes.length;
    this.ownerIndex = ownerIndex;
    bigEndian = ByteBuffer.wrap(bytes);
    littleEndian = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  ByteBuffer bytes(boolean asBigEndian) {
    ByteBuffer bytes = asBigEndian ? bigEndian : littleEndian;
    if (bytes == null) {
      throw new ReleasedHandleException(
          "The direct buffer has been freed: it was closed, or its owner was collected, or its model JVM was closed");
    }
    return bytes;
  }

  boolean isFreed() {
    return bigEndian == null;
  }

  void discard() {
    littleEndian = null;
    bigEndian = null;
  }
}
