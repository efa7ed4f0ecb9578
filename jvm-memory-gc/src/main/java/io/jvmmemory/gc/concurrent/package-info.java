/**
 * The {@code concurrent-mark-sweep} collector, which {@link
 * io.jvmmemory.gc.concurrent.ConcurrentMarkSweep} describes and creates.
 *
 * <p>{@code ConcurrentCollector} leaves young and full collections to the generational collector,
 * and takes the old generation through its cycle: an {@code OldMarking}, which is also the barrier,
 * and a sweep. The {@code Pacer} says when a cycle starts and how much each step does. {@code
 * ConcurrentInspection} reveals the colours.
 */
@NullMarked
package io.jvmmemory.gc.concurrent;

import org.jspecify.annotations.NullMarked;
