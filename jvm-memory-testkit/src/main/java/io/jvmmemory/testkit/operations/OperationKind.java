package io.jvmmemory.testkit.operations;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How to draw one kind of operation.
 *
 * @param weight how often, relative to other kinds
 * @param generator draws the operands
 */
public record OperationKind(int weight, Function<Dice, Operation> generator) {
  /** Returns the kinds of all families. */
  public static List<OperationKind> standard() {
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
            LimitOperations.kinds())
        .flatMap(List::stream)
        .toList();
  }
}
