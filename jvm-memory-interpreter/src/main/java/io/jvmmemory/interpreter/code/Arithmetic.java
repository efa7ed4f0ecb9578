package io.jvmmemory.interpreter.code;

import static io.jvmmemory.interpreter.code.Opcodes.DADD;
import static io.jvmmemory.interpreter.code.Opcodes.DCMPG;
import static io.jvmmemory.interpreter.code.Opcodes.DDIV;
import static io.jvmmemory.interpreter.code.Opcodes.DMUL;
import static io.jvmmemory.interpreter.code.Opcodes.DREM;
import static io.jvmmemory.interpreter.code.Opcodes.DSUB;
import static io.jvmmemory.interpreter.code.Opcodes.FADD;
import static io.jvmmemory.interpreter.code.Opcodes.FCMPG;
import static io.jvmmemory.interpreter.code.Opcodes.FDIV;
import static io.jvmmemory.interpreter.code.Opcodes.FMUL;
import static io.jvmmemory.interpreter.code.Opcodes.FREM;
import static io.jvmmemory.interpreter.code.Opcodes.FSUB;
import static io.jvmmemory.interpreter.code.Opcodes.IADD;
import static io.jvmmemory.interpreter.code.Opcodes.IAND;
import static io.jvmmemory.interpreter.code.Opcodes.IDIV;
import static io.jvmmemory.interpreter.code.Opcodes.IMUL;
import static io.jvmmemory.interpreter.code.Opcodes.IOR;
import static io.jvmmemory.interpreter.code.Opcodes.IREM;
import static io.jvmmemory.interpreter.code.Opcodes.ISHL;
import static io.jvmmemory.interpreter.code.Opcodes.ISHR;
import static io.jvmmemory.interpreter.code.Opcodes.ISUB;
import static io.jvmmemory.interpreter.code.Opcodes.IUSHR;
import static io.jvmmemory.interpreter.code.Opcodes.LADD;
import static io.jvmmemory.interpreter.code.Opcodes.LAND;
import static io.jvmmemory.interpreter.code.Opcodes.LCMP;
import static io.jvmmemory.interpreter.code.Opcodes.LDIV;
import static io.jvmmemory.interpreter.code.Opcodes.LMUL;
import static io.jvmmemory.interpreter.code.Opcodes.LOR;
import static io.jvmmemory.interpreter.code.Opcodes.LREM;
import static io.jvmmemory.interpreter.code.Opcodes.LSHL;
import static io.jvmmemory.interpreter.code.Opcodes.LSHR;
import static io.jvmmemory.interpreter.code.Opcodes.LSUB;
import static io.jvmmemory.interpreter.code.Opcodes.LUSHR;
import static io.jvmmemory.interpreter.code.Opcodes.LXOR;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

/** The arithmetic, bitwise and comparison instructions with two operands (JVMS 2.11.3). */
abstract class Arithmetic extends Expression {
  final int opcode;
  final int pc;
  final Expression left;
  final Expression right;

  private Arithmetic(int opcode, int pc, Expression left, Expression right) {
    super(opcode >= LCMP ? Kind.INT : left.kind);
    this.opcode = opcode;
    this.pc = pc;
    this.left = left;
    this.right = right;
  }

  static Arithmetic of(int opcode, int pc, Expression left, Expression right) {
    return switch (left.kind) {
      case LONG -> new OnLongs(opcode, pc, left, right);
      case FLOAT -> new OnFloats(opcode, pc, left, right);
      case DOUBLE -> new OnDoubles(opcode, pc, left, right);
      default -> new OnInts(opcode, pc, left, right);
    };
  }

  final long divisor(long value) {
    if (value == 0) {
      throw Fault.divisionByZero(pc);
    }
    return value;
  }

  static int compare(double a, double b, int ifUnordered) {
    return a > b ? 1 : a == b ? 0 : a < b ? -1 : ifUnordered;
  }

  private static final class OnInts extends Arithmetic {
    OnInts(int opcode, int pc, Expression left, Expression right) {
      super(opcode, pc, left, right);
    }

    @Override
    long evaluate(Context context) {
      int a = left.asInt(context);
      int b = right.asInt(context);
      int result =
          switch (opcode) {
            case IADD -> a + b;
            case ISUB -> a - b;
            case IMUL -> a * b;
            case IDIV -> a / (int) divisor(b);
            case IREM -> a % (int) divisor(b);
            case ISHL -> a << b;
            case ISHR -> a >> b;
            case IUSHR -> a >>> b;
            case IAND -> a & b;
            case IOR -> a | b;
            default -> a ^ b;
          };
      return result;
    }
  }

  private static final class OnLongs extends Arithmetic {
    OnLongs(int opcode, int pc, Expression left, Expression right) {
      super(opcode, pc, left, right);
    }

    @Override
    long evaluate(Context context) {
      long a = left.asAny(context);
      long b = right.asAny(context);
      return switch (opcode) {
        case LADD -> a + b;
        case LSUB -> a - b;
        case LMUL -> a * b;
        case LDIV -> a / divisor(b);
        case LREM -> a % divisor(b);
        case LSHL -> a << b;
        case LSHR -> a >> b;
        case LUSHR -> a >>> b;
        case LAND -> a & b;
        case LOR -> a | b;
        case LXOR -> a ^ b;
        default -> Long.signum(Long.compare(a, b));
      };
    }
  }

  private static final class OnFloats extends Arithmetic {
    OnFloats(int opcode, int pc, Expression left, Expression right) {
      super(opcode, pc, left, right);
    }

    @Override
    long evaluate(Context context) {
      float a = intBitsToFloat((int) left.asAny(context));
      float b = intBitsToFloat((int) right.asAny(context));
      return switch (opcode) {
        case FADD -> floatToRawIntBits(a + b);
        case FSUB -> floatToRawIntBits(a - b);
        case FMUL -> floatToRawIntBits(a * b);
        case FDIV -> floatToRawIntBits(a / b);
        case FREM -> floatToRawIntBits(a % b);
        default -> compare(a, b, opcode == FCMPG ? 1 : -1);
      };
    }
  }

  private static final class OnDoubles extends Arithmetic {
    OnDoubles(int opcode, int pc, Expression left, Expression right) {
      super(opcode, pc, left, right);
    }

    @Override
    long evaluate(Context context) {
      double a = longBitsToDouble(left.asAny(context));
      double b = longBitsToDouble(right.asAny(context));
      return switch (opcode) {
        case DADD -> doubleToRawLongBits(a + b);
        case DSUB -> doubleToRawLongBits(a - b);
        case DMUL -> doubleToRawLongBits(a * b);
        case DDIV -> doubleToRawLongBits(a / b);
        case DREM -> doubleToRawLongBits(a % b);
        default -> compare(a, b, opcode == DCMPG ? 1 : -1);
      };
    }
  }
}
