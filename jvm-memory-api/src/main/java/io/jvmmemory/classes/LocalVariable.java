package io.jvmmemory.classes;

/**
 * An entry of a method's local variable table (JVMS 4.7.13), which {@code javac -g} writes.
 *
 * @param startPc the first PC at which the variable has a value
 * @param endPc the PC after the last
 * @param slot its index among the frame's locals
 * @param name its name in the source
 * @param descriptor its type
 */
public record LocalVariable(int startPc, int endPc, int slot, String name, String descriptor) {}
