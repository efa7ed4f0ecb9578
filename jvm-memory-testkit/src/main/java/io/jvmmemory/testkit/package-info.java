/**
 * Runs random mutator programs on a collector and on a reference model, and compares the two.
 *
 * <p>A {@link Program} is a {@link HeapSetup} and a list of operations. {@link Programs} and {@link
 * HeapSetups} draw them, {@code ShrinkableProgram} makes a failing one small, and a {@link
 * ProgramFailure} prints it. The packages below, each using only those after it, are {@code
 * operations}, {@code mutator}, {@code snapshot} and {@code model}.
 */
@NullMarked
package io.jvmmemory.testkit;

import org.jspecify.annotations.NullMarked;
