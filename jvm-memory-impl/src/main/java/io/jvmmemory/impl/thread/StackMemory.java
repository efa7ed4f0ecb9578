package io.jvmmemory.impl.thread;

import com.google.common.math.LongMath;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.error.JvmStackOverflowException;

/**
 * The sizes of one thread's Java and native method stacks, which are fixed or grow (JVMS 2.5.2 and
 * 2.5.6). This is accounting only: the frames themselves are in {@link FrameRecords}.
 */
final class StackMemory {
  // HotSpot's interpreter on x64 spends 11 words on a frame and one on a slot, and keeps the end of
  // a stack for its guard zones. With these a 1 MB stack holds as many minimal frames as a real
  // one.
  private static final int FRAME_BYTES = 88;
  private static final int SLOT_BYTES = 8;
  private static final int GUARD_BYTES = 102 << 10;

  /** A nominal size: that of a real native frame is up to its C compiler. */
  private static final int NATIVE_FRAME_BYTES = 256;

  /** Growable stacks take memory in these steps, and start with one. */
  private static final int GROWTH_BYTES = 16 << 10;

  private final StackBudget budget;
  private final String threadName;

  private long reservedBytes;

  /** What Java frames may take without a closer look. */
  private long javaLimit;

  /** A growable stack gives memory back when it has fewer frames than this. */
  private int trimDepth;

  /** Reserves the stacks of a new thread. The runtime's own thread needs none. */
  StackMemory(StackBudget budget, String threadName, boolean forRuntime) {
    this.budget = budget;
    this.threadName = threadName;
    long initial =
        budget.growable
            ? GROWTH_BYTES
            : LongMath.saturatedAdd(budget.javaStackBytes, budget.nativeStackBytes);
    if (!forRuntime && !resize(initial)) {
      throw new JvmOutOfMemoryException(
          JvmOutOfMemoryException.Area.STACKS,
          "unable to create native thread: possibly out of memory or process/resource limits reached");
    }
  }

  static long javaBytes(int frames, int slots) {
    return (long) frames * FRAME_BYTES + (long) slots * SLOT_BYTES;
  }

  static long nativeBytes(int nativeFrames) {
    return (long) nativeFrames * NATIVE_FRAME_BYTES;
  }

  /** Returns whether a Java frame can be pushed with no call to {@link #reserve}. */
  boolean fits(int frames, int slots) {
    return javaBytes(frames, slots) <= javaLimit;
  }

  /** Makes room for stacks of this size, or throws and changes nothing. */
  void reserve(int frames, int slots, int nativeFrames) {
    long nativeBytes = nativeBytes(nativeFrames);
    long needed = javaBytes(frames, slots) + nativeBytes;
    if (!budget.growable) {
      boolean nativeFits = budget.nativeStackBytes == 0 || nativeBytes <= budget.nativeStackBytes;
      if (!nativeFits || javaBytes(frames, slots) > javaLimit(nativeFrames)) {
        throw new JvmStackOverflowException(threadName, frames - 1);
      }
    } else if (needed > reservedBytes) {
      if (!resize(roundUp(needed))) {
        throw new JvmOutOfMemoryException(
            JvmOutOfMemoryException.Area.STACKS,
            "unable to grow the stack of thread \""
                + threadName
                + "\" beyond "
                + reservedBytes
                + " bytes");
      }
      trimDepth = (frames + 1) / 2;
    }
    javaLimit = javaLimit(nativeFrames);
  }

  boolean isOversized(int frames) {
    return frames < trimDepth;
  }

  /** Notes that the stacks have shrunk to this size. */
  void trim(int frames, int slots, int nativeFrames) {
    if (isOversized(frames)) {
      resize(roundUp(javaBytes(frames, slots) + nativeBytes(nativeFrames)));
      trimDepth = reservedBytes > GROWTH_BYTES ? (frames + 1) / 2 : 0;
    }
    javaLimit = javaLimit(nativeFrames);
  }

  void release() {
    resize(0);
  }

  private long javaLimit(int nativeFrames) {
    if (budget.growable) {
      return reservedBytes - nativeBytes(nativeFrames);
    }
    return budget.javaStackBytes
        - GUARD_BYTES
        - (budget.nativeStackBytes == 0 ? nativeBytes(nativeFrames) : 0);
  }

  private boolean resize(long bytes) {
    boolean granted = budget.take(bytes - reservedBytes);
    if (granted) {
      reservedBytes = bytes;
    }
    return granted;
  }

  private static long roundUp(long bytes) {
    return Math.max(1, (bytes + GROWTH_BYTES - 1) / GROWTH_BYTES) * GROWTH_BYTES;
  }
}
