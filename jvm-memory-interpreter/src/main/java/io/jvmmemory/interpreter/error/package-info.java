/** How a program fails to start, is stopped, or is thrown an exception. */
@NullMarked
package io.jvmmemory.interpreter.error;

import org.jspecify.annotations.NullMarked;
