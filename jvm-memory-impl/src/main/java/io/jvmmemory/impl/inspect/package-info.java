/**
 * The heap as an embedder sees it: {@link io.jvmmemory.impl.inspect.RuntimeHeap}, read-only views
 * of objects, the search for a path from a root, and verification.
 */
@NullMarked
package io.jvmmemory.impl.inspect;

import org.jspecify.annotations.NullMarked;
