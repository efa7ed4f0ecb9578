/**
 * Variable handles, and as much of {@code MethodHandles.Lookup} as it takes to get one. The JDK
 * builds them from method handles; here a call site reads and writes the model's fields and arrays
 * itself. Only one thread runs at a time, so each access is atomic and every ordering is the same.
 *
 * <p>{@link io.jvmmemory.interpreter.handles.InvokeLibrary} stops the run at the rest of {@code
 * java.lang.invoke}.
 */
@NullMarked
package io.jvmmemory.interpreter.handles;

import org.jspecify.annotations.NullMarked;
