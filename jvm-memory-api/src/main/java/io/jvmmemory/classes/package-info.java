/**
 * The method area (JVMS 2.5.4): classes, their fields and their methods.
 *
 * <p>Classes are named as {@link java.lang.Class#getName} names them: {@code java.lang.String},
 * {@code [I}, {@code [LNode;}. Slashes are accepted for dots. Fields and methods have descriptors
 * as in JVMS 4.3, and modifiers are the bits of {@link java.lang.reflect.Modifier}.
 */
@NullMarked
package io.jvmmemory.classes;

import org.jspecify.annotations.NullMarked;
