/**
 * The virtual machine around the instruction set: threads and their scheduling, monitors, class
 * initialization, exceptions, and the frames of native methods.
 *
 * <p>Nothing here calls the guest and waits for it. Host code that needs the guest runs in a native
 * frame, and leaves a continuation with its {@link io.jvmmemory.interpreter.vm.Call}.
 */
@NullMarked
package io.jvmmemory.interpreter.vm;

import org.jspecify.annotations.NullMarked;
