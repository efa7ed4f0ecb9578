/**
 * Direct memory. {@link io.jvmmemory.impl.direct.RuntimeDirectMemory} keeps the account, a {@code
 * Block} holds one buffer's bytes, and a {@code BufferView} reads and writes them.
 */
@NullMarked
package io.jvmmemory.impl.direct;

import org.jspecify.annotations.NullMarked;
