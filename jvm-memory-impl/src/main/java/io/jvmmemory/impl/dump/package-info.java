/** Writes the heap as an HPROF file, on request or at the first {@code OutOfMemoryError}. */
@NullMarked
package io.jvmmemory.impl.dump;

import org.jspecify.annotations.NullMarked;
