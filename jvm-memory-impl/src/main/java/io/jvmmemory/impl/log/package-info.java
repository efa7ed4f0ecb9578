/**
 * HotSpot's unified logging, apart from what is logged. A {@code LogTarget} is what the flags ask
 * of one output, and a {@code Log} writes decorated lines to all of them.
 */
@NullMarked
package io.jvmmemory.impl.log;

import org.jspecify.annotations.NullMarked;
