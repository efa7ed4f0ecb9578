package io.jvmmemory.interpreter.jdk;

/**
 * Where a program starts.
 *
 * @param fromSource whether it was given as a source file, for which errors have other words
 */
public record MainClass(String name, boolean fromSource) {}
