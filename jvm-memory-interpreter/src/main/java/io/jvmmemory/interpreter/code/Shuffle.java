package io.jvmmemory.interpreter.code;

import static io.jvmmemory.interpreter.code.Opcodes.DUP;
import static io.jvmmemory.interpreter.code.Opcodes.POP;
import static io.jvmmemory.interpreter.code.Opcodes.SWAP;

/** The instructions that rearrange the operand stack (JVMS 2.11.6). */
final class Shuffle extends Statement {
  private final int opcode;

  Shuffle(Run run, int opcode) {
    super(run);
    this.opcode = opcode;
  }

  @Override
  public Instruction execute(Context context) {
    if (opcode < DUP) {
      context.frame.drop(opcode - POP + 1);
    } else if (opcode < SWAP) {
      context.frame.duplicate(1 + (opcode - DUP) / 3, (opcode - DUP) % 3);
    } else {
      context.frame.swap();
    }
    return next();
  }
}
