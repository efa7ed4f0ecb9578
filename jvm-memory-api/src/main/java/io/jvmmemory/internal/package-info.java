/** What the runtime and the lab need of this module, and nobody else. It is not API. */
@NullMarked
package io.jvmmemory.internal;

import org.jspecify.annotations.NullMarked;
