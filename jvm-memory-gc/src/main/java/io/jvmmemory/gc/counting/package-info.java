/**
 * The {@code reference-counting} collector, which {@link
 * io.jvmmemory.gc.counting.ReferenceCounting} describes and creates.
 *
 * <p>{@code Counts} keeps the header words and is the write barrier. A {@code Deletion} finds the
 * dead objects of one collection from them, and {@code CountingCollector} decides when, and frees.
 */
@NullMarked
package io.jvmmemory.gc.counting;

import org.jspecify.annotations.NullMarked;
