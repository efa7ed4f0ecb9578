/**
 * Strings in the heap. {@link io.jvmmemory.impl.strings.Strings} creates, reads and interns them,
 * {@code StringLayout} knows their compact form, {@code StringTable} holds the interned ones
 * weakly, and {@link io.jvmmemory.impl.strings.StringTableReport} describes that table as HotSpot
 * does.
 */
@NullMarked
package io.jvmmemory.impl.strings;

import org.jspecify.annotations.NullMarked;
