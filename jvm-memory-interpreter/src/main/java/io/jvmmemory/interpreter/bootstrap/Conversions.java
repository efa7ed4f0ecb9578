package io.jvmmemory.interpreter.bootstrap;

import static java.lang.constant.ConstantDescs.CD_Number;
import static java.lang.constant.ConstantDescs.CD_Object;

import io.smallrye.classfile.CodeBuilder;
import io.smallrye.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** Emits conversions of the value on top of the operand stack. */
final class Conversions {
  private Conversions() {}

  /** Converts as {@link java.lang.invoke.LambdaMetafactory} adapts an argument or a result. */
  static void adapt(CodeBuilder code, ClassDesc from, ClassDesc to) {
    if (Types.isVoid(to)) {
      discard(code, from);
    } else if (Types.isVoid(from)) {
      throw inconvertible(from, to);
    } else if (from.isPrimitive() && to.isPrimitive()) {
      widen(code, from, to);
    } else if (from.isPrimitive()) {
      ClassDesc boxed = Types.isWrapper(to) ? Types.unwrapped(to) : from;
      widen(code, from, boxed);
      box(code, boxed);
    } else if (!to.isPrimitive()) {
      cast(code, from, to);
    } else if (Types.isWrapper(from)) {
      unbox(code, from, Types.unwrapped(from));
      widen(code, Types.unwrapped(from), to);
    } else {
      ClassDesc base = Types.isNumber(to) ? CD_Number : Types.wrapper(to);
      cast(code, from, base);
      unbox(code, base, to);
    }
  }

  static void cast(CodeBuilder code, ClassDesc from, ClassDesc to) {
    if (from.equals(to)) {
      return;
    }
    if (from.isPrimitive() || to.isPrimitive()) {
      throw inconvertible(from, to);
    }
    if (!to.equals(CD_Object)) {
      code.checkcast(to);
    }
  }

  static void box(CodeBuilder code, ClassDesc primitive) {
    ClassDesc wrapper = Types.wrapper(primitive);
    code.invokestatic(wrapper, "valueOf", MethodTypeDesc.of(wrapper, primitive));
  }

  /** Calls {@code intValue} or its like on a wrapper or a {@link Number}. */
  static void unbox(CodeBuilder code, ClassDesc box, ClassDesc primitive) {
    code.invokevirtual(box, primitive.displayName() + "Value", MethodTypeDesc.of(primitive));
  }

  static void widen(CodeBuilder code, ClassDesc from, ClassDesc to) {
    if (!Types.widens(from, to)) {
      throw inconvertible(from, to);
    }
    code.conversion(TypeKind.from(from).asLoadable(), TypeKind.from(to).asLoadable());
  }

  private static void discard(CodeBuilder code, ClassDesc type) {
    int slots = TypeKind.from(type).slotSize();
    if (slots == 2) {
      code.pop2();
    } else if (slots == 1) {
      code.pop();
    }
  }

  private static IllegalArgumentException inconvertible(ClassDesc from, ClassDesc to) {
    return new IllegalArgumentException(
        from.displayName() + " is not convertible to " + to.displayName());
  }
}
