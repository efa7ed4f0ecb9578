package io.jvmmemory.interpreter.bootstrap;

import static java.lang.constant.ConstantDescs.CD_Boolean;
import static java.lang.constant.ConstantDescs.CD_Byte;
import static java.lang.constant.ConstantDescs.CD_Character;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_Short;

import io.smallrye.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.List;

/** What can be said of types by their names alone. */
public final class Types {
  private static final String PRIMITIVES = "ZCBSIJFD";
  private static final List<ClassDesc> WRAPPERS =
      List.of(
          CD_Boolean, CD_Character, CD_Byte, CD_Short, CD_Integer, CD_Long, CD_Float, CD_Double);

  private Types() {}

  /** Returns the type that {@link Class#getName} calls {@code name}. */
  public static ClassDesc named(String name) {
    String internal = name.replace('.', '/');
    return ClassDesc.ofDescriptor(name.startsWith("[") ? internal : 'L' + internal + ';');
  }

  /** Returns what {@link Class#getName} calls a class or an array type. */
  public static String nameOf(ClassDesc type) {
    String name = type.descriptorString().replace('/', '.');
    return type.isArray() ? name : name.substring(1, name.length() - 1);
  }

  /** Returns the package of a class, which is empty if that is the unnamed one. */
  public static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }

  public static boolean isVoid(ClassDesc type) {
    return TypeKind.from(type) == TypeKind.VOID;
  }

  static boolean isWrapper(ClassDesc type) {
    return WRAPPERS.contains(type);
  }

  public static ClassDesc wrapper(ClassDesc primitive) {
    return WRAPPERS.get(rank(primitive));
  }

  /** Returns the primitive type of a wrapper, and any other type as it is. */
  public static ClassDesc unwrapped(ClassDesc type) {
    int rank = WRAPPERS.indexOf(type);
    return rank < 0 ? type : ClassDesc.ofDescriptor(PRIMITIVES.substring(rank, rank + 1));
  }

  /** Returns whether this is a primitive type whose wrapper is a {@link Number}. */
  static boolean isNumber(ClassDesc type) {
    return rank(type) >= PRIMITIVES.indexOf('B');
  }

  /** Returns whether two primitive types are the same, or the first widens (JLS 5.1.2). */
  public static boolean widens(ClassDesc from, ClassDesc to) {
    return switch (TypeKind.from(from)) {
      case BOOLEAN -> from.equals(to);
      case CHAR -> from.equals(to) || rank(to) >= PRIMITIVES.indexOf('I');
      default -> rank(to) >= rank(from);
    };
  }

  private static int rank(ClassDesc type) {
    return PRIMITIVES.indexOf(type.descriptorString());
  }
}
