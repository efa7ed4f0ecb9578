/**
 * Turns a collector that throws or loops into a failure. The {@link Watchdog} runs a task on a
 * thread of its own, the task tells its {@link Watch} of progress, and a lack of it is a {@link
 * Stall}.
 */
@NullMarked
package io.jvmmemory.testkit.watchdog;

import org.jspecify.annotations.NullMarked;
