package io.jvmmemory.interpreter.code;

/**
 * Stands in for an instruction until control first gets there, and takes no step. Going through the
 * dispatch loop keeps decoding out of the code that the host compiles for each instruction.
 */
abstract class Link extends Instruction {
  Link(int pc) {
    super(pc, pc, 0);
  }
}
