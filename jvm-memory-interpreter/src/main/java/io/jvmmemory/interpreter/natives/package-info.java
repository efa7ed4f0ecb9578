/** Native methods, written in Java on the host. */
@NullMarked
package io.jvmmemory.interpreter.natives;

import org.jspecify.annotations.NullMarked;
