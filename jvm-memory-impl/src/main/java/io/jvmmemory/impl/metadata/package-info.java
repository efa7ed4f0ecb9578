/**
 * The budgets beside the heap. {@link io.jvmmemory.impl.metadata.RuntimeMetadata} charges each
 * class its {@code ClassSize} to the era's {@code Store}, and collects when that passes its {@code
 * Threshold}. A store is {@code Metaspace}, in which each loader has an {@code Arena} per space, or
 * the {@code PermanentGeneration}, for whose objects {@link
 * io.jvmmemory.impl.metadata.PermanentRoom} widens the heap. {@link
 * io.jvmmemory.impl.metadata.RuntimeCodeCache} holds compiled code.
 */
@NullMarked
package io.jvmmemory.impl.metadata;

import org.jspecify.annotations.NullMarked;
