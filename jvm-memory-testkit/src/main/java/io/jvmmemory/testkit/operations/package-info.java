/**
 * The steps of a program. Each {@link Operation} is a small record, and each family of them is one
 * file that also says how to draw them from {@link Dice} as {@link OperationKind}s: {@link
 * ClassOperations}, {@link AllocationOperations}, {@link SlotOperations}, {@link AtomicOperations},
 * {@link HandleOperations}, {@link FrameOperations}, {@link ReferenceOperations}, {@link
 * StringOperations}, {@link BufferOperations}, {@link MarkingOperations}, {@link LimitOperations}
 * and {@link PressureOperations}.
 *
 * <p>Operations act on a {@link Mutator}, which does everything twice: on a real runtime and on the
 * reference model. Inside, it has {@code MutatorThread}s, {@code Variable}s, {@code Globals},
 * {@code Buffers}, {@code Strings} and {@code Classes}. A {@code BoundType}, {@code BoundMethod} or
 * {@code BoundLoader} is one thing on both sides. A {@code CollectionMonitor} checks each
 * collection, with a {@code ModelComparison} of the heap and the model, the {@code Addresses} that
 * tie the two together, and a {@code QueueWatch}.
 */
@NullMarked
package io.jvmmemory.testkit.operations;

import org.jspecify.annotations.NullMarked;
