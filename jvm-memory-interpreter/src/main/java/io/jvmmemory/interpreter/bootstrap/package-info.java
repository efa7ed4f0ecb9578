/**
 * Links {@code invokedynamic} without {@code java.lang.invoke}. For each bootstrap method that
 * compilers use, a class is generated whose one static method does what the call site would.
 *
 * <p>Generation reads symbols alone, and so loads nothing. The classes are for the interpreter
 * only: they have no stack maps, and make their instances without a constructor.
 */
@NullMarked
package io.jvmmemory.interpreter.bootstrap;

import org.jspecify.annotations.NullMarked;
