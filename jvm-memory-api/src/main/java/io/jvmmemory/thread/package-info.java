/**
 * Model threads, their stacks (JVMS 2.5.2), and their two ways to reach objects: {@link
 * io.jvmmemory.thread.Handle}s for everyday use and {@link io.jvmmemory.thread.RawAccess} for hot
 * loops.
 *
 * <p>Values have the JVM's computational types (JVMS 2.11.1): int, long, float, double and
 * reference. The int accessors also serve boolean, byte, char and short, and refuse a value that
 * does not fit.
 *
 * <p>Collectors act only at <em>safepoints</em>: allocation, class loading, {@code collect} and
 * {@code poll}. A call that is refused changes nothing.
 */
@NullMarked
package io.jvmmemory.thread;

import org.jspecify.annotations.NullMarked;
