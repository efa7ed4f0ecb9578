/**
 * The benchmarks, one class for each piece of work: {@code Allocation}, {@code ClassLoading},
 * {@code Resolution}, {@code FullCollection}, {@code YoungCollection}, {@code FieldAccess}, {@code
 * Interning}, {@code Invocation} and {@code Lifecycle}.
 */
@NullMarked
package io.jvmmemory.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
