/** The {@code copying} collector: {@link io.jvmmemory.gc.copying.Copying}. */
@NullMarked
package io.jvmmemory.gc.copying;

import org.jspecify.annotations.NullMarked;
