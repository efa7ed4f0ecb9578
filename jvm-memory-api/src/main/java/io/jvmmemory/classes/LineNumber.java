package io.jvmmemory.classes;

/**
 * An entry of a method's line number table (JVMS 4.7.12).
 *
 * @param startPc where the code of the line starts
 * @param line the line in the source file
 */
public record LineNumber(int startPc, int line) {}
