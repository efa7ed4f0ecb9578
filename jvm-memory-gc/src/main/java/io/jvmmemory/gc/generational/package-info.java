/**
 * The {@code generational} collector, which {@link io.jvmmemory.gc.generational.Generational}
 * describes and creates, and its {@link io.jvmmemory.gc.generational.Parallel} form.
 *
 * <p>The mechanisms are {@code GenerationalCollector}, which allocates and collects, and {@code
 * Generations}, which places each {@code YoungGeneration} above the old space. The decisions are
 * apart from them: {@code SerialPolicy} says which collection runs, and a {@code Sizing} how large
 * the generations are afterwards, by HotSpot's rules or by Appel's. Another collector can put a
 * {@link io.jvmmemory.gc.generational.ConcurrentOldGeneration} under the young ones.
 */
@NullMarked
package io.jvmmemory.gc.generational;

import org.jspecify.annotations.NullMarked;
