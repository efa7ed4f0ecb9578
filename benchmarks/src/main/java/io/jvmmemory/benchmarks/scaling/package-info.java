/** Jobs that can be done at any size, to show how their time grows. Nothing here knows of JMH. */
@NullMarked
package io.jvmmemory.benchmarks.scaling;

import org.jspecify.annotations.NullMarked;
