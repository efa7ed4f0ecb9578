/**
 * Ordinary programs, which run both on the interpreter and on {@code java -Xint}. Each takes a
 * number of rounds, and prints a checksum.
 */
@NullMarked
package io.jvmmemory.benchmarks.programs;

import org.jspecify.annotations.NullMarked;
