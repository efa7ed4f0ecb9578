/**
 * The rules that need a look inside the collector, through its {@link
 * io.jvmmemory.collector.Inspection}.
 *
 * <p>An {@link io.jvmmemory.testkit.inspection.Inspector} stands between the runtime and the
 * collector. {@code RoomRules} hold the collector to its headroom and the heap's limit. {@code
 * Revealed} is what it shows of its objects at one moment, which {@code AgeRules}, {@code
 * RememberedSetRules} and {@code TricolourRules} judge.
 */
@NullMarked
package io.jvmmemory.testkit.inspection;

import org.jspecify.annotations.NullMarked;
