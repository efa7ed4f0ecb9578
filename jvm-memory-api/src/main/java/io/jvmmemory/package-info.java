/** The way in: {@link io.jvmmemory.Jvm} creates a model JVM and leads to its data areas. */
@NullMarked
package io.jvmmemory;

import org.jspecify.annotations.NullMarked;
