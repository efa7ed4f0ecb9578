/**
 * Does everything twice, on a real runtime and on the reference model. Operations act on a {@link
 * Mutator}, which has {@link MutatorThread}s, {@link Variable}s and {@link Classes}, and reaches
 * slots through either kind of {@link Access}. A {@code CollectionMonitor} checks each collection,
 * and a {@code ModelComparison} checks the heap against the model.
 */
@NullMarked
package io.jvmmemory.testkit.mutator;

import org.jspecify.annotations.NullMarked;
