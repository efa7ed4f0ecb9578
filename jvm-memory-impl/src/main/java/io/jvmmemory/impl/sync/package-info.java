/**
 * Who may touch a runtime, and when: {@link io.jvmmemory.impl.sync.Safepoints} for host threads,
 * and {@link io.jvmmemory.impl.sync.Stamps} for references.
 */
@NullMarked
package io.jvmmemory.impl.sync;

import org.jspecify.annotations.NullMarked;
