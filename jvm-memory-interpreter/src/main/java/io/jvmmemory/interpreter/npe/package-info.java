/** Says what was null, in the words of the JVM's {@code NullPointerException}s (JEP 358). */
@NullMarked
package io.jvmmemory.interpreter.npe;

import org.jspecify.annotations.NullMarked;
