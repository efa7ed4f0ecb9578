/** Checks a class's bytecode before it runs (JVMS 4.10), with the class-file library's verifier. */
@NullMarked
package io.jvmmemory.interpreter.verify;

import org.jspecify.annotations.NullMarked;
