/**
 * What stands between threads and the collector. {@link io.jvmmemory.impl.heap.HeapCore} wires it
 * together.
 *
 * <p>On the threads' side, each has a {@link io.jvmmemory.impl.heap.Mutator} with its stamp and
 * allocation buffer, and stores go through {@link io.jvmmemory.impl.heap.Barriers}, {@link
 * io.jvmmemory.impl.heap.Primitives} and {@link io.jvmmemory.impl.heap.Volatiles}. On the
 * collector's side, {@code Allocator} asks it for room and {@link io.jvmmemory.impl.heap.Pauses}
 * lets it collect.
 */
@NullMarked
package io.jvmmemory.impl.heap;

import org.jspecify.annotations.NullMarked;
