package io.jvmmemory.impl.metadata;

import com.google.common.math.LongMath;

/**
 * One loader's chunks in one space. Blocks are bumped out of the newest chunk, and freed all
 * together. Chunks are powers of two, and grow as the loader turns out to need more.
 */
final class Arena {
  /** Memory is committed in these. A smaller chunk shares one with others. */
  static final long GRANULE = 64 << 10;

  private final int[] chunkKilobytes;
  private int chunks;
  private long chunkBytes;
  private long top;

  /** The largest unused end of an earlier chunk, which later blocks may fill. */
  private long spareBytes;

  private long usedBytes;
  private long earlierCommittedBytes;
  private long reservedBytes;

  /** Takes the sizes of successive chunks, of which the last repeats. */
  Arena(int[] chunkKilobytes) {
    this.chunkKilobytes = chunkKilobytes;
  }

  /** Returns this arena as it would be with more blocks. */
  Arena with(long... blocks) {
    Arena grown = new Arena(chunkKilobytes);
    grown.chunks = chunks;
    grown.chunkBytes = chunkBytes;
    grown.top = top;
    grown.spareBytes = spareBytes;
    grown.usedBytes = usedBytes;
    grown.earlierCommittedBytes = earlierCommittedBytes;
    grown.reservedBytes = reservedBytes;
    for (long block : blocks) {
      grown.allocate(block);
    }
    return grown;
  }

  private void allocate(long bytes) {
    usedBytes += bytes;
    if (bytes <= spareBytes) {
      spareBytes -= bytes;
      return;
    }
    if (bytes > chunkBytes - top) {
      spareBytes = Math.max(spareBytes, committedInChunk() - top);
      earlierCommittedBytes += committedInChunk();
      long planned = (long) chunkKilobytes[Math.min(chunks++, chunkKilobytes.length - 1)] << 10;
      chunkBytes = Math.max(planned, LongMath.ceilingPowerOfTwo(bytes));
      reservedBytes += chunkBytes;
      top = 0;
    }
    top += bytes;
  }

  long usedBytes() {
    return usedBytes;
  }

  long committedBytes() {
    return earlierCommittedBytes + committedInChunk();
  }

  /** Returns the addresses that the chunks take, committed or not. */
  long reservedBytes() {
    return reservedBytes;
  }

  private long committedInChunk() {
    return Math.min(chunkBytes, wholeGranules(top));
  }

  static long wholeGranules(long bytes) {
    return (bytes + GRANULE - 1) & -GRANULE;
  }
}
