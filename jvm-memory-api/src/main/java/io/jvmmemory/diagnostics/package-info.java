/** A runtime in the forms that {@code jcmd} and JMX clients give a real one. */
@NullMarked
package io.jvmmemory.diagnostics;

import org.jspecify.annotations.NullMarked;
