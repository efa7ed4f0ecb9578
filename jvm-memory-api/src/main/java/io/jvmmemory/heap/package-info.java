/** The heap (JVMS 2.5.3) as a whole: collecting it, measuring it and looking inside it. */
@NullMarked
package io.jvmmemory.heap;

import org.jspecify.annotations.NullMarked;
