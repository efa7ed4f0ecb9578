package io.jvmmemory.interpreter.handles;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.interpreter.bootstrap.Types;
import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Mirrors;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.List;

/** A type of the guest, primitive or not, with the class whose mirror stands for it. */
final class Type {
  private static final List<ClassDesc> PRIMITIVES =
      List.of(
          ConstantDescs.CD_int,
          ConstantDescs.CD_long,
          ConstantDescs.CD_boolean,
          ConstantDescs.CD_byte,
          ConstantDescs.CD_char,
          ConstantDescs.CD_short,
          ConstantDescs.CD_float,
          ConstantDescs.CD_double,
          ConstantDescs.CD_void);

  final JvmClass guestClass;
  final ClassDesc symbol;
  final Kind kind;

  Type(JvmClass guestClass) {
    this.guestClass = guestClass;
    symbol = symbolOf(guestClass);
    kind = Kind.of(symbol.descriptorString().charAt(0));
  }

  /** Returns the type that {@code loader} knows by a symbol. This may be a safepoint. */
  static Type resolve(Machine machine, JvmClassLoader loader, ClassDesc symbol) {
    return new Type(machine.resolve(loader, symbol));
  }

  /** Returns a type of the JDK. This may be a safepoint. */
  static Type resolve(Machine machine, ClassDesc symbol) {
    return resolve(machine, machine.loaders.boot, symbol);
  }

  private static ClassDesc symbolOf(JvmClass type) {
    if (Mirrors.isPrimitive(type)) {
      for (ClassDesc primitive : PRIMITIVES) {
        if (primitive.displayName().equals(Mirrors.nameOf(type))) {
          return primitive;
        }
      }
    }
    return Types.named(type.name());
  }

  boolean isPrimitive() {
    return kind != Kind.REFERENCE;
  }

  boolean isVoid() {
    return Types.isVoid(symbol);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Type type && type.guestClass == guestClass;
  }

  @Override
  public int hashCode() {
    return guestClass.hashCode();
  }

  /** Returns the name without its package, as a method type shows it. */
  @Override
  public String toString() {
    String name = symbol.displayName();
    return name.substring(name.lastIndexOf('$') + 1);
  }
}
