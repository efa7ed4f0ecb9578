/**
 * Runs workloads on several collectors. An {@link io.jvmmemory.lab.compare.Experiment} gives {@link
 * io.jvmmemory.lab.results.Results}, and a {@link io.jvmmemory.lab.compare.Meter} measures what one
 * run costs.
 */
@NullMarked
package io.jvmmemory.lab.compare;

import org.jspecify.annotations.NullMarked;
