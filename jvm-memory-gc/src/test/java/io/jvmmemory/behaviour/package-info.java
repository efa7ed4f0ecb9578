/** What the API promises, one short example at a time. The recordings are of 64-bit HotSpot 17. */
@NullMarked
package io.jvmmemory.behaviour;

import org.jspecify.annotations.NullMarked;
