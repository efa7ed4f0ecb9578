package io.jvmmemory.interpreter.code;

import static io.jvmmemory.interpreter.code.Opcodes.D2F;
import static io.jvmmemory.interpreter.code.Opcodes.D2I;
import static io.jvmmemory.interpreter.code.Opcodes.D2L;
import static io.jvmmemory.interpreter.code.Opcodes.DNEG;
import static io.jvmmemory.interpreter.code.Opcodes.F2D;
import static io.jvmmemory.interpreter.code.Opcodes.F2I;
import static io.jvmmemory.interpreter.code.Opcodes.F2L;
import static io.jvmmemory.interpreter.code.Opcodes.FNEG;
import static io.jvmmemory.interpreter.code.Opcodes.I2B;
import static io.jvmmemory.interpreter.code.Opcodes.I2C;
import static io.jvmmemory.interpreter.code.Opcodes.I2D;
import static io.jvmmemory.interpreter.code.Opcodes.I2F;
import static io.jvmmemory.interpreter.code.Opcodes.I2L;
import static io.jvmmemory.interpreter.code.Opcodes.I2S;
import static io.jvmmemory.interpreter.code.Opcodes.IAND;
import static io.jvmmemory.interpreter.code.Opcodes.INEG;
import static io.jvmmemory.interpreter.code.Opcodes.L2D;
import static io.jvmmemory.interpreter.code.Opcodes.L2F;
import static io.jvmmemory.interpreter.code.Opcodes.LNEG;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

/** The conversions (JVMS 2.11.4) and the negations. */
final class Conversion extends Expression {
  /** The descriptors of the operands and results, from {@code i2l} to {@code i2s}. */
  private static final String SOURCES = "IIIJJJFFFDDDIII";

  private static final String RESULTS = "JFDIFDIJDIJFIII";

  private final int opcode;
  private final Expression operand;

  Conversion(int opcode, Expression operand) {
    super(opcode < I2L ? operand.kind : Kind.of(RESULTS.charAt(opcode - I2L)));
    this.opcode = opcode;
    this.operand = operand;
  }

  static Kind operandKind(int opcode) {
    return opcode < I2L ? Kind.at(opcode - INEG) : Kind.of(SOURCES.charAt(opcode - I2L));
  }

  /** Cuts an int down to what a field, element or result with this descriptor can hold. */
  static Expression narrowed(Expression value, char descriptor) {
    if (value instanceof Literal literal && (literal.bits & ~1) == 0) {
      return value;
    }
    return switch (descriptor) {
      case 'Z' -> Arithmetic.of(IAND, Instruction.NO_PC, value, new Literal(Kind.INT, 1));
      case 'B' -> new Conversion(I2B, value);
      case 'C' -> new Conversion(I2C, value);
      case 'S' -> new Conversion(I2S, value);
      default -> value;
    };
  }

  @Override
  long evaluate(Context context) {
    long bits = operand.evaluate(context);
    return switch (opcode) {
      case INEG -> -(int) bits;
      case LNEG -> -bits;
      case FNEG -> floatToRawIntBits(-intBitsToFloat((int) bits));
      case DNEG -> doubleToRawLongBits(-longBitsToDouble(bits));
      case I2F, L2F -> floatToRawIntBits((float) bits);
      case I2D, L2D -> doubleToRawLongBits((double) bits);
      case F2I -> (int) intBitsToFloat((int) bits);
      case F2L -> (long) intBitsToFloat((int) bits);
      case F2D -> doubleToRawLongBits(intBitsToFloat((int) bits));
      case D2I -> (int) longBitsToDouble(bits);
      case D2L -> (long) longBitsToDouble(bits);
      case D2F -> floatToRawIntBits((float) longBitsToDouble(bits));
      case I2B -> (byte) bits;
      case I2C -> (char) bits;
      case I2S -> (short) bits;
      default -> (int) bits;
    };
  }
}
