/**
 * The runtime as HotSpot's tools see it.
 *
 * <ul>
 *   <li>{@code HeapShape} gives any collector's spaces HotSpot's roles.
 *   <li>{@code GcLog} turns pauses into lines, and {@code HeapSummary} writes the first and last.
 *   <li>{@code Monitor} keeps readings that any host thread may see, for the beans of {@code
 *       RuntimeBeans}.
 * </ul>
 */
@NullMarked
package io.jvmmemory.impl.observe;

import org.jspecify.annotations.NullMarked;
