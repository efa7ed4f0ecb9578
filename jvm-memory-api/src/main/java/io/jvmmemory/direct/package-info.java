/**
 * Memory outside the heap: {@link io.jvmmemory.direct.DirectMemory} gives out {@link
 * io.jvmmemory.direct.DirectBuffer}s.
 */
@NullMarked
package io.jvmmemory.direct;

import org.jspecify.annotations.NullMarked;
