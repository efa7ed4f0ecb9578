/** The {@code mark-sweep} collector: {@link io.jvmmemory.gc.marksweep.MarkSweep}. */
@NullMarked
package io.jvmmemory.gc.marksweep;

import org.jspecify.annotations.NullMarked;
