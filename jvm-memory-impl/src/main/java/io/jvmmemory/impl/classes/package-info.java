/**
 * The method area. For a {@link io.jvmmemory.impl.classes.RuntimeLoader}, {@code Loading} finds a
 * class and its supertypes, {@code Derivation} checks each and makes a {@link
 * io.jvmmemory.impl.classes.RuntimeClass} of it, {@code FieldLayout} places its fields, {@link
 * io.jvmmemory.impl.classes.ClassTable} gives it the id that its instances carry, and {@link
 * io.jvmmemory.impl.classes.Mirrors} holds its statics. {@code Linking} follows. A {@link
 * io.jvmmemory.impl.classes.RuntimePool} resolves symbols with {@code MemberLookup} and {@code
 * AccessControl}, and {@code MethodSelection} finds what an invocation runs.
 */
@NullMarked
package io.jvmmemory.impl.classes;

import org.jspecify.annotations.NullMarked;
