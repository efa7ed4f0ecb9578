/**
 * Does everything twice, on a real runtime and on the reference model. Operations act on a {@link
 * Mutator}, which has {@link MutatorThread}s, {@link Variable}s, {@link Globals}, {@link Buffers},
 * {@link Strings} and {@link Classes}, and reaches slots through either kind of {@link Access}. A
 * {@link BoundType}, {@link BoundMethod} or {@link BoundLoader} is one thing on both sides. A
 * {@code CollectionMonitor} checks each collection, with a {@code ModelComparison} of the heap and
 * the model, the {@code Addresses} that tie the two together, and a {@code QueueWatch}.
 */
@NullMarked
package io.jvmmemory.testkit.mutator;

import org.jspecify.annotations.NullMarked;
