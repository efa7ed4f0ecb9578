package io.jvmmemory.interpreter.handles;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.interpreter.vm.Machine;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The access modes, less the differences in memory ordering that nothing here can observe. */
enum Mode {
  PLAIN_GET(0),
  PLAIN_SET(1),
  GET(0),
  SET(1),
  COMPARE_AND_SET(2),
  COMPARE_AND_EXCHANGE(2),
  GET_AND_SET(1),
  GET_AND_ADD(1),
  GET_AND_OR(1),
  GET_AND_AND(1),
  GET_AND_XOR(1);

  /** How many arguments follow the coordinates. The last is what is stored, or combined. */
  final int values;

  Mode(int values) {
    this.values = values;
  }

  /** Returns the mode of a method of {@code VarHandle}. */
  static Mode of(String method) {
    return switch (method.replace("Acquire", "").replace("Release", "")) {
      case "get" -> method.equals("get") ? PLAIN_GET : GET;
      case "set" -> method.equals("set") ? PLAIN_SET : SET;
      case "getVolatile", "getOpaque" -> GET;
      case "setVolatile", "setOpaque" -> SET;
      case "compareAndSet", "weakCompareAndSet", "weakCompareAndSetPlain" -> COMPARE_AND_SET;
      case "compareAndExchange" -> COMPARE_AND_EXCHANGE;
      case "getAndSet" -> GET_AND_SET;
      case "getAndAdd" -> GET_AND_ADD;
      case "getAndBitwiseOr" -> GET_AND_OR;
      case "getAndBitwiseAnd" -> GET_AND_AND;
      case "getAndBitwiseXor" -> GET_AND_XOR;
      default -> throw new IllegalArgumentException(method + " is no access mode");
    };
  }

  boolean isPlain() {
    return this == PLAIN_GET || this == PLAIN_SET;
  }

  boolean onlyReads() {
    return values == 0;
  }

  boolean onlyWrites() {
    return this == PLAIN_SET || this == SET;
  }

  boolean isBitwise() {
    return this == GET_AND_OR || this == GET_AND_AND || this == GET_AND_XOR;
  }

  /** Returns whether the mode means anything for values of a type. */
  boolean suits(Type type) {
    if (this == GET_AND_ADD) {
      return type.isPrimitive() && !type.symbol.equals(ConstantDescs.CD_boolean);
    }
    return !isBitwise() || type.kind == Kind.INT || type.kind == Kind.LONG;
  }

  /** Returns the access mode type. This may be a safepoint. */
  Signature signature(Machine machine, Variable variable) {
    List<Type> parameters = new ArrayList<>(variable.coordinates);
    parameters.addAll(Collections.nCopies(values, variable.type));
    if (onlyWrites()) {
      return new Signature(parameters, Type.resolve(machine, ConstantDescs.CD_void));
    }
    return new Signature(
        parameters,
        this == COMPARE_AND_SET ? Type.resolve(machine, ConstantDescs.CD_boolean) : variable.type);
  }

  /** Returns what the variable is to hold. */
  long update(Type type, long old, long operand) {
    return switch (this) {
      case GET_AND_ADD -> add(type, old, operand);
      case GET_AND_OR -> old | operand;
      case GET_AND_AND -> old & operand;
      case GET_AND_XOR -> old ^ operand;
      default -> operand;
    };
  }

  private static long add(Type type, long a, long b) {
    return switch (type.symbol.descriptorString()) {
      case "B" -> (byte) (a + b);
      case "S" -> (short) (a + b);
      case "C" -> (char) (a + b);
      case "F" -> floatToRawIntBits(intBitsToFloat((int) a) + intBitsToFloat((int) b));
      case "D" -> doubleToRawLongBits(longBitsToDouble(a) + longBitsToDouble(b));
      default -> a + b;
    };
  }
}
