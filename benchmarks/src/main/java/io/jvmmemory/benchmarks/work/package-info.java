/**
 * The programs that the benchmarks time, once on plain Java objects and once on the model. Nothing
 * here knows of JMH.
 *
 * <ul>
 *   <li>{@code Node} is the plain object, and {@code NodeClass} its twin in the model.
 *   <li>{@code PlainTrees}, {@code RawTrees}, {@code FrameTrees} and {@code HandleTrees} build and
 *       read short-lived trees.
 *   <li>A {@code Shape} draws a {@code Blueprint}, which {@code PlainGraph} and {@code ModelGraph}
 *       build for a collector to trace.
 *   <li>{@code SampleClass} is a class file for both sides to load.
 * </ul>
 */
@NullMarked
package io.jvmmemory.benchmarks.work;

import org.jspecify.annotations.NullMarked;
