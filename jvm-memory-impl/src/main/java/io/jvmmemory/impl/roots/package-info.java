/**
 * References from outside the heap. Each holder is a {@link io.jvmmemory.impl.roots.RootSource},
 * most keep a {@link io.jvmmemory.impl.roots.RootTable}, and {@link io.jvmmemory.impl.roots.Roots}
 * lists them all.
 */
@NullMarked
package io.jvmmemory.impl.roots;

import org.jspecify.annotations.NullMarked;
