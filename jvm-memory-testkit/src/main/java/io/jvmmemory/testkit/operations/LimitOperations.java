package io.jvmmemory.testkit.operations;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.testkit.model.Maxima;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.util.List;

/**
 * Objects that reach the end of a space, or could never fit. They are gone before the model looks.
 */
public final class LimitOperations {

  /** Snapshots read every slot, so the spaces of a full-size heap are left alone. */
  private static final int MAX_SLOTS = 16 * 1024;

  private LimitOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(3, dice -> new LargeGarbage(30 + dice.below(90))),
        new OperationKind(2, dice -> new ReferFromEndOfSpace(dice.oneIn(2) ? -1 : dice.below(8))));
  }

  /** Makes garbage of a percentage of the largest space's maximum, which may be over 100. */
  public record LargeGarbage(int percent) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      long largest =
          mutator.heap().usage().stream().mapToLong(SpaceUsage::maxBytes).max().orElseThrow();
      int length = (int) (largest * percent / 100 / Long.BYTES);
      JvmClass longs = mutator.classes().arrayOf(ValueType.LONG).real();
      mutator.tryAllocating(() -> mutator.thread().real().raw().allocateArray(longs, length));
    }
  }

  /**
   * Takes all that a space has left or can grow by with one array, puts a new object in its last
   * slot, and collects.
   */
  public record ReferFromEndOfSpace(int space) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      List<SpaceUsage> spaces = mutator.heap().usage();
      SpaceUsage usage = spaces.get(Math.floorMod(space, spaces.size()));
      long bytes = usage.largestFreeBytes() + Maxima.of(usage, spaces) - usage.committedBytes();
      long length = (bytes - PressureOperations.ARRAY_HEADER_BYTES) / Memory.WORD_BYTES;
      if (length > 0 && length <= MAX_SLOTS) {
        JvmClass objects = mutator.classes().arrayOf(ValueType.REFERENCE).real();
        try (HandleScope scope = mutator.thread().real().openScope()) {
          mutator.tryAllocating(
              () -> {
                Handle array = scope.allocateArray(objects, (int) length);
                Handle last = scope.allocateArray(objects, 0);
                array.set((int) length - 1, last);
                last.release();
                mutator.heap().collectYoung();
              });
        }
      }
    }
  }
}
