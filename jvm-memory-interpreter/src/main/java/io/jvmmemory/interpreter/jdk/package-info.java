/**
 * What the JDK's class library expects of the virtual machine: its native methods, and replacements
 * for the few methods that would start machinery that a guest does without. One class to a subject;
 * {@link io.jvmmemory.interpreter.jdk.JavaBase} lists them.
 *
 * <p>Each subject is a {@code switch} on names, so that a body costs nothing until it is needed.
 * JDK 17 and 25 name some methods differently, and a case then has both names.
 */
@NullMarked
package io.jvmmemory.interpreter.jdk;

import org.jspecify.annotations.NullMarked;
