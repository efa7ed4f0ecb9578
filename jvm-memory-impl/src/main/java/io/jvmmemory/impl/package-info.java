/**
 * Assembles a runtime. Each package below uses only those listed before it: {@code log}, {@code
 * options}, {@code sync}, {@code roots}, {@code classes}, {@code tracing}, {@code heap}, {@code
 * thread}, {@code dump}, {@code inspect} and {@code observe}.
 */
@NullMarked
package io.jvmmemory.impl;

import org.jspecify.annotations.NullMarked;
