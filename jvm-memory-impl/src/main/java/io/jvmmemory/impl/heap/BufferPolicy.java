package io.jvmmemory.impl.heap;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.heap.SpaceUsage;
import org.jspecify.annotations.Nullable;

/**
 * HotSpot's tuning of one thread's allocation buffers (TLABs): how large the next one is, and when
 * the current one is given up.
 */
final class BufferPolicy {
  /** How many buffers a thread should need between two collections. */
  private static final int TARGET_REFILLS = 50;

  private static final int MIN_WORDS = 2048 / Memory.WORD_BYTES;
  private static final int WASTE_FRACTION = 64;
  private static final int WASTE_INCREMENT_WORDS = 32 / Memory.WORD_BYTES;
  private static final double FIRST_SAMPLE_WEIGHT = 0.5;
  private static final double SAMPLE_WEIGHT = 0.35;

  /** The number of the last collection before the thread last asked for a buffer. */
  private long epoch = -1;

  /** The average share of the space that the thread fills between collections. */
  private double share;

  private boolean measured;

  /** Where the thread has had buffers since the last collection, if it has. */
  private @Nullable Space space;

  private long allocatedWords;
  private int bufferWords;
  private int wasteLimit;

  /**
   * Returns whether to keep a buffer with this much left, which a thread does less willingly each
   * time.
   */
  boolean keeps(int unusedWords) {
    if (unusedWords <= wasteLimit) {
      return false;
    }
    wasteLimit += WASTE_INCREMENT_WORDS;
    return true;
  }

  /** Returns whether the thread is asking for its first buffer since that collection. */
  boolean joins(long currentEpoch) {
    boolean first = epoch != currentEpoch;
    epoch = currentEpoch;
    return first;
  }

  /** Returns the size of the next buffer. Until it is measured, each thread has an equal share. */
  int nextWords(int capacityWords, int threads) {
    if (!measured) {
      share = 1.0 / threads;
    }
    int alone = capacityWords / TARGET_REFILLS;
    // Unlike HotSpot's, the minimum yields, so that a buffer for each thread cannot fill the space.
    int least = Math.min(MIN_WORDS, capacityWords / Math.max(TARGET_REFILLS, 2 * threads));
    return Math.max((int) (share * alone), least);
  }

  void allocatedOutside(int words) {
    allocatedWords += words;
  }

  void started(Space source, int words, int wantedWords) {
    space = source;
    bufferWords = words;
    wasteLimit = wantedWords / WASTE_FRACTION;
  }

  void retired(int unusedWords) {
    allocatedWords += bufferWords - unusedWords;
    bufferWords = 0;
  }

  /** Lets go of the collector, since the program may keep a thread that has ended. */
  void forgetSpace() {
    space = null;
  }

  /** Learns the thread's share, just before a collection. Its open buffer counts for the next. */
  void sample() {
    if (space != null) {
      SpaceUsage usage = space.usage();
      long occupiedBytes = usage.committedBytes() - usage.freeBytes();
      if (occupiedBytes > usage.committedBytes() / 2) {
        double filled = Math.min(1, (double) allocatedWords * Memory.WORD_BYTES / occupiedBytes);
        share += (measured ? SAMPLE_WEIGHT : FIRST_SAMPLE_WEIGHT) * (filled - share);
        measured = true;
      }
    }
    space = null;
    allocatedWords = 0;
  }
}
