/**
 * The class file format (JVMS chapter 4). {@link io.jvmmemory.impl.classfile.ClassFileParser} reads
 * a file into a {@link io.jvmmemory.impl.classfile.ParsedClassFile}, with the format checks that
 * the parsing library leaves to a JVM: {@code Envelope} has those of the file as a whole, {@code
 * ConstantPoolParser} and {@code CodeParser} those of their parts, {@code AccessRules} those of the
 * flags, and {@link io.jvmmemory.impl.classfile.Descriptors} the grammar of names. Only the parsers
 * touch the library, so a runtime that reads no class file never loads it.
 */
@NullMarked
package io.jvmmemory.impl.classfile;

import org.jspecify.annotations.NullMarked;
