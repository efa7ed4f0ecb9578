/**
 * Runs workloads on several collectors. A {@link io.jvmmemory.lab.compare.Comparison} gives a row
 * of {@link io.jvmmemory.lab.compare.Outcome}s for each workload, and a {@link
 * io.jvmmemory.lab.compare.Meter} measures what one run costs.
 */
@NullMarked
package io.jvmmemory.lab.compare;

import org.jspecify.annotations.NullMarked;
