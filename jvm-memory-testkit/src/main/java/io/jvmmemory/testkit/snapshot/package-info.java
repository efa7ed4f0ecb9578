/**
 * Judges a collection by the heap before and after it. A {@link HeapCamera} takes {@link
 * HeapSnapshot}s made of {@link ObjectSnapshot}s, each of some {@code Shape}. A {@code Pairing} of
 * two makes a {@link Transition}, and an {@link Invariant}, such as one of the {@link
 * StandardInvariant}s, accepts it or throws a {@link Violation}.
 */
@NullMarked
package io.jvmmemory.testkit.snapshot;

import org.jspecify.annotations.NullMarked;
