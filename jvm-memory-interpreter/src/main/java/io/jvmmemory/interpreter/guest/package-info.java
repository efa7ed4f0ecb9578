/**
 * Classes that run in the guest, never on the host. The boot loader defines them, and stack traces
 * leave them out. Their native methods reach what the JDK keeps private.
 */
@NullMarked
package io.jvmmemory.interpreter.guest;

import org.jspecify.annotations.NullMarked;
