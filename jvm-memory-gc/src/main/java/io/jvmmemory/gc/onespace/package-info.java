/** What the collectors that keep all objects in one space have in common. */
@NullMarked
package io.jvmmemory.gc.onespace;

import org.jspecify.annotations.NullMarked;
