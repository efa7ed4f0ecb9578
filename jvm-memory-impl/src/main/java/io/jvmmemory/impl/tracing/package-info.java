/**
 * The runtime's half of tracing: everything that is weaker than a root. {@link
 * io.jvmmemory.impl.tracing.Liveness} holds what lasts between collections, and starts a {@code
 * RuntimeTrace} for each, which settles reference objects, {@code Ephemerons}, finalizers and
 * {@code ReachedLoaders} in the order that the Java platform specifies.
 */
@NullMarked
package io.jvmmemory.impl.tracing;

import org.jspecify.annotations.NullMarked;
