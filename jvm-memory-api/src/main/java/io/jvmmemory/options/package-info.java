/** Typed options, each of which is also a {@code -XX:} flag. */
@NullMarked
package io.jvmmemory.options;

import org.jspecify.annotations.NullMarked;
