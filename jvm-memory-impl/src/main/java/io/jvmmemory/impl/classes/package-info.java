/**
 * The method area. In a {@link io.jvmmemory.impl.classes.RuntimeLoader}, {@code Derivation} checks
 * a definition and makes a {@link io.jvmmemory.impl.classes.RuntimeClass} of it, {@code
 * FieldLayout} places its fields, {@link io.jvmmemory.impl.classes.ClassTable} gives it the id that
 * its instances carry, and {@link io.jvmmemory.impl.classes.Mirrors} holds its statics.
 */
@NullMarked
package io.jvmmemory.impl.classes;

import org.jspecify.annotations.NullMarked;
