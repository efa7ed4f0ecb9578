/** The {@code mark-compact} collector: {@link io.jvmmemory.gc.markcompact.MarkCompact}. */
@NullMarked
package io.jvmmemory.gc.markcompact;

import org.jspecify.annotations.NullMarked;
