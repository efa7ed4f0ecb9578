/**
 * The steps of a program. Each {@link Operation} is a small record, and each family of them is one
 * file that also says how to draw them from {@link Dice} as {@link OperationKind}s: {@link
 * ClassOperations}, {@link AllocationOperations}, {@link SlotOperations}, {@link AtomicOperations},
 * {@link HandleOperations}, {@link FrameOperations}, {@link ReferenceOperations}, {@link
 * StringOperations}, {@link BufferOperations}, {@link MarkingOperations}, {@link LimitOperations}
 * and {@link PressureOperations}.
 */
@NullMarked
package io.jvmmemory.testkit.operations;

import org.jspecify.annotations.NullMarked;
