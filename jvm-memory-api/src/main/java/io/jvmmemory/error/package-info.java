/**
 * What the model throws. All are unchecked, and all but {@link
 * io.jvmmemory.error.BrokenJvmException} leave the model usable.
 *
 * <p>Where a JVM instruction would throw an exception, the model throws that same one: {@link
 * java.lang.NullPointerException}, {@link java.lang.ArrayIndexOutOfBoundsException}, {@link
 * java.lang.ArrayStoreException} and {@link java.lang.NegativeArraySizeException}. It never throws
 * the host's {@link java.lang.Error}s, which could not be told from a real failure of the host.
 */
@NullMarked
package io.jvmmemory.error;

import org.jspecify.annotations.NullMarked;
