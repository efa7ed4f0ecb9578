package io.jvmmemory.testkit.operations;

import static com.google.common.base.Preconditions.checkArgument;

import io.jvmmemory.collector.Capability;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How to draw one kind of operation.
 *
 * @param weight how often, from 1 to 10,000. The standard kinds weigh about 1,400 in all, and a
 *     full collection 5.
 * @param generator draws the operands
 */
public record OperationKind(int weight, Function<Dice, Operation> generator) {
  private static final int MAX_WEIGHT = 10_000;

  /** Refuses a weight that is out of range. */
  public OperationKind {
    checkArgument(
        weight >= 1 && weight <= MAX_WEIGHT,
        "A weight is from 1 to %s, not %s",
        MAX_WEIGHT,
        weight);
  }

  /** Returns the standard kinds for a collector that declares {@code capabilities}. */
  public static List<OperationKind> standard(Set<Capability> capabilities) {
    return Stream.of(
            ClassOperations.kinds(),
            AllocationOperations.kinds(),
            SlotOperations.kinds(),
            HandleOperations.kinds(),
            FrameOperations.kinds(),
            AtomicOperations.kinds(),
            ReferenceOperations.kinds(),
            StringOperations.kinds(),
            BufferOperations.kinds(),
            MarkingOperations.kinds(),
            PressureOperations.kinds(),
            LimitOperations.kinds(),
            capabilities.contains(Capability.INCREMENTAL)
                ? MarkingOperations.incrementalKinds()
                : List.<OperationKind>of())
        .flatMap(List::stream)
        .toList();
  }
}
