/** The {@code no-op} collector, which is all in {@link io.jvmmemory.gc.noop.NoOp}. */
@NullMarked
package io.jvmmemory.gc.noop;

import org.jspecify.annotations.NullMarked;
