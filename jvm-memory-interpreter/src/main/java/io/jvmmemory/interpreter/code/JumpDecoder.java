package io.jvmmemory.interpreter.code;

import static io.jvmmemory.interpreter.code.Opcodes.ATHROW;
import static io.jvmmemory.interpreter.code.Opcodes.GOTO;
import static io.jvmmemory.interpreter.code.Opcodes.GOTO_W;
import static io.jvmmemory.interpreter.code.Opcodes.IFEQ;
import static io.jvmmemory.interpreter.code.Opcodes.IFLE;
import static io.jvmmemory.interpreter.code.Opcodes.IFNONNULL;
import static io.jvmmemory.interpreter.code.Opcodes.IFNULL;
import static io.jvmmemory.interpreter.code.Opcodes.IF_ACMPEQ;
import static io.jvmmemory.interpreter.code.Opcodes.IF_ACMPNE;
import static io.jvmmemory.interpreter.code.Opcodes.IF_ICMPEQ;
import static io.jvmmemory.interpreter.code.Opcodes.IF_ICMPLE;
import static io.jvmmemory.interpreter.code.Opcodes.JSR;
import static io.jvmmemory.interpreter.code.Opcodes.JSR_W;
import static io.jvmmemory.interpreter.code.Opcodes.LOOKUPSWITCH;
import static io.jvmmemory.interpreter.code.Opcodes.NOP;
import static io.jvmmemory.interpreter.code.Opcodes.TABLESWITCH;

import io.jvmmemory.interpreter.code.Expression.Literal;

/** Decodes the bytecode that ends a run by a transfer of control. */
final class JumpDecoder {
  private final Cursor cursor;
  private final Operands operands;

  JumpDecoder(Cursor cursor, Operands operands) {
    this.cursor = cursor;
    this.operands = operands;
  }

  Statement jump(int opcode) {
    if (Decoder.within(opcode, IFEQ, IFLE)) {
      return branch(opcode - IFEQ, new Literal(Kind.INT, 0));
    } else if (Decoder.within(opcode, IF_ICMPEQ, IF_ICMPLE)) {
      return branch(opcode - IF_ICMPEQ, operands.take(Kind.INT));
    }
    return switch (opcode) {
      case IF_ACMPEQ, IF_ACMPNE -> branch(opcode - IF_ACMPEQ, operands.take(Kind.REFERENCE));
      case IFNULL, IFNONNULL -> branch(opcode - IFNULL, new Literal(Kind.REFERENCE, 0));
      case NOP -> new Jumps.Always(operands.run());
      case GOTO, GOTO_W ->
          new Jumps.Always(operands.runTo(target(opcode == GOTO ? cursor.s2() : cursor.s4())));
      case JSR, JSR_W -> {
        int target = target(opcode == JSR ? cursor.s2() : cursor.s4());
        yield new Jumps.Subroutine(operands.run(), target);
      }
      case TABLESWITCH, LOOKUPSWITCH -> selection(opcode == TABLESWITCH);
      case ATHROW -> {
        Expression exception = operands.take(Kind.REFERENCE);
        yield new Jumps.Throw(operands.run(), exception);
      }
      default -> throw cursor.malformed("Opcode " + opcode + " is not an instruction");
    };
  }

  private Statement branch(int condition, Expression right) {
    Expression left = operands.take(right.kind);
    int target = target(cursor.s2());
    return new Jumps.If(operands.run(), condition, left, right, target);
  }

  private Statement selection(boolean isTable) {
    cursor.position += -cursor.position & 3;
    int otherwise = target(cursor.s4());
    int low = isTable ? cursor.s4() : 0;
    int[] keys = new int[cursor.entries(isTable ? cursor.s4() + 1L - low : cursor.s4())];
    int[] targets = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = isTable ? low + i : cursor.s4();
      targets[i] = target(cursor.s4());
      if (i > 0 && keys[i] <= keys[i - 1]) {
        throw cursor.malformed("The cases of a switch are out of order");
      }
    }
    Expression key = operands.take(Kind.INT);
    return new Jumps.Switch(operands.runTo(otherwise), key, keys, targets);
  }

  private int target(int offset) {
    return cursor.target(operands.pc, offset);
  }
}
