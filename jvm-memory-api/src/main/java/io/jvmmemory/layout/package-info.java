/** How the heap is divided: a {@link io.jvmmemory.layout.HeapLayout} turns options into sizes. */
@NullMarked
package io.jvmmemory.layout;

import org.jspecify.annotations.NullMarked;
