/**
 * What a collector implements and calls. The built-in collectors use nothing else.
 *
 * <p>A collector supplies policy: a {@link io.jvmmemory.collector.CollectorFactory} that describes
 * it, a {@link io.jvmmemory.collector.Collector} that hands out address ranges and reclaims them,
 * its {@link io.jvmmemory.collector.Space}s, a {@link io.jvmmemory.collector.Tracer} that says what
 * to do with a reachable object, and perhaps a {@link io.jvmmemory.collector.WriteBarrier} and, for
 * tests, an {@link io.jvmmemory.collector.Inspection}.
 *
 * <p>The runtime supplies the rest: the {@link io.jvmmemory.collector.Memory} with object sizes and
 * reference slots, the allocation fast path and zeroing, safepoints, and in each {@link
 * io.jvmmemory.collector.Trace} the roots and everything weak.
 *
 * <p>Addresses and sizes here count 4-byte <em>words</em>, and are even. An <em>object</em> is the
 * address of its header, 0 being null. A <em>slot</em> is the address of a word that holds a
 * reference.
 */
@NullMarked
package io.jvmmemory.collector;

import org.jspecify.annotations.NullMarked;
