/**
 * The fixed {@link Scenario}s, for faults that a short program cannot show: {@code LongList},
 * {@code ManyCollections}, {@code BoundedSideTables} and {@code HostThreads}. They are made of
 * {@code NumberedLists}.
 */
@NullMarked
package io.jvmmemory.testkit.scenarios;

import org.jspecify.annotations.NullMarked;
