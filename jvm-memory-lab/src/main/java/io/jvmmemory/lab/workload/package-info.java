/**
 * Programs that exercise a heap. {@link io.jvmmemory.lab.workload.Workload} is the interface, and
 * {@link io.jvmmemory.lab.workload.Workloads} creates the built-in ones, each of which is a class
 * here. They share {@code Mutator}, a thread with one frame, and {@code Trees}.
 */
@NullMarked
package io.jvmmemory.lab.workload;

import org.jspecify.annotations.NullMarked;
