/**
 * Runs ordinary Java programs with every object, frame, static and string in the model. Start at
 * {@link io.jvmmemory.interpreter.Interpreter}.
 */
@NullMarked
package io.jvmmemory.interpreter;

import org.jspecify.annotations.NullMarked;
