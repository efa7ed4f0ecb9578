/**
 * Model threads. A {@code RuntimeThread} has a {@code RuntimeStack} of frames, nested {@code
 * Scope}s of handles, and a {@code ThreadAccess}, through which handles and raw references alike
 * reach objects.
 */
@NullMarked
package io.jvmmemory.impl.thread;

import org.jspecify.annotations.NullMarked;
