/**
 * Assembles a runtime. Each package below uses only those listed before it: {@code log}, {@code
 * options}, {@code classfile}, {@code sync}, {@code roots}, {@code classes}, {@code tracing},
 * {@code heap}, {@code metadata}, {@code strings}, {@code thread}, {@code dump}, {@code direct},
 * {@code inspect} and {@code observe}.
 */
@NullMarked
package io.jvmmemory.impl;

import org.jspecify.annotations.NullMarked;
