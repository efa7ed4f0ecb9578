package io.jvmmemory.testkit.operations;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.testkit.model.Maxima;
import io.jvmmemory.testkit.snapshot.Violation;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import java.util.List;

/** Collections, and the garbage and ballast that force them. The model needs to know of neither. */
public final class PressureOperations {
  /**
   * The rule that memory which a program has let go of can be allocated again, if the collector is
   * complete.
   */
  private static final String RECOVERY = "RECOVERY";

  static final int ARRAY_HEADER_BYTES = Memory.ELEMENTS_WORD * Memory.WORD_BYTES;

  private PressureOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(16, dice -> new CollectYoung()),
        new OperationKind(5, dice -> new CollectFully()),
        new OperationKind(4, dice -> new Poll()),
        new OperationKind(
            8, dice -> new FillWithGarbage(dice.oneIn(2) ? 0 : dice.below(8), 8 * dice.below(12))),
        new OperationKind(1, dice -> new ExhaustAndRecover()));
  }

  /** Collects as little as the collector can. */
  public record CollectYoung() implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.collect(Heap::collectYoung);
    }
  }

  /** Collects the whole heap. */
  public record CollectFully() implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.collect(Heap::collect);
    }
  }

  /** Offers a safepoint. */
  public record Poll() implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.thread().real().poll();
    }
  }

  /** Makes garbage the size of a space's largest free block, but for some bytes. */
  public record FillWithGarbage(int space, int spareBytes) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      int length = lengthToFit(mutator, space, spareBytes);
      if (length >= 0) {
        JvmThread thread = mutator.thread().real();
        JvmClass ints = mutator.classes().arrayOf(ValueType.INT).real();
        mutator.tryAllocating(() -> thread.raw().allocateArray(ints, length));
      }
    }
  }

  /**
   * Holds ever smaller arrays until not even an empty one fits, drops them, and allocates again.
   */
  public record ExhaustAndRecover() implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      JvmClass longs = mutator.classes().arrayOf(ValueType.LONG).real();
      JvmThread thread = mutator.thread().real();
      List<SpaceUsage> spaces = mutator.heap().usage();
      long heapBytes = spaces.stream().mapToLong(space -> Maxima.of(space, spaces)).sum();
      boolean heldAny = false;
      try (HandleScope ballast = thread.openScope()) {
        for (long bytes = heapBytes / 4; bytes > 1; bytes /= 8) {
          int length = (int) (bytes / ARRAY_HEADER_BYTES) * 2;
          while (mutator.tryAllocating(() -> ballast.allocateArray(longs, length))) {
            heldAny = true;
          }
        }
      }
      if (heldAny
          && mutator.collectorIs(Capability.COMPLETE)
          && !mutator.tryAllocating(() -> thread.raw().allocateArray(longs, 0))) {
        throw new Violation(
            RECOVERY, "no room after dropping arrays, with " + mutator.heap().usage());
      }
    }
  }

  /**
   * Returns the length of an array of words that leaves {@code spareBytes}; negative if none does.
   */
  static int lengthToFit(Mutator mutator, int space, int spareBytes) {
    List<SpaceUsage> spaces = mutator.heap().usage();
    long free = spaces.get(Math.floorMod(space, spaces.size())).largestFreeBytes();
    return (int) ((free - spareBytes - ARRAY_HEADER_BYTES) / Integer.BYTES);
  }
}
