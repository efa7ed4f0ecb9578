/**
 * Judges a collection by the heap before and after it. A {@link HeapCamera} takes {@link
 * HeapSnapshot}s made of {@link ObjectSnapshot}s, two of those make a {@link Transition}, and an
 * {@link Invariant}, such as one of the {@link StandardInvariant}s, accepts it or throws a {@link
 * Violation}.
 */
@NullMarked
package io.jvmmemory.testkit.snapshot;

import org.jspecify.annotations.NullMarked;
