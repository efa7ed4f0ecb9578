/**
 * HPROF heap dumps as workloads. {@link io.jvmmemory.lab.dump.HeapDump} reads and checks a file
 * once, and loads it into any number of runtimes.
 */
@NullMarked
package io.jvmmemory.lab.dump;

import org.jspecify.annotations.NullMarked;
