/**
 * The decoded form of methods, and the instruction set of JVMS chapter 6.
 *
 * <p>An {@link io.jvmmemory.interpreter.code.Instruction} is a straight run of bytecodes that ends
 * in one effect: a store, a branch, a call. The loads and arithmetic before that are {@code
 * Expression}s, which change nothing and pass no safepoint, so they need not go through the operand
 * stack. Between two instructions the model's frame holds all that the JVMS says it does.
 *
 * <p>A run can start at any PC, and is decoded when control first gets there. So a jump into the
 * middle of one, a single step and a thread switch need no analysis of the method.
 */
@NullMarked
package io.jvmmemory.interpreter.code;

import org.jspecify.annotations.NullMarked;
