package io.jvmmemory.interpreter.bootstrap;

import io.jvmmemory.classes.Constant;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.util.Optional;

/** A label of a pattern switch. */
sealed interface CaseLabel {
  /** A type pattern. */
  record OfType(ClassDesc type) implements CaseLabel {}

  /** An enum constant, which need not exist. */
  record OfEnum(ClassDesc type, String name) implements CaseLabel {}

  /** An int, which matches a number or a character. */
  record OfInt(int value) implements CaseLabel {}

  /** A string, or a primitive that matches its own wrapper. */
  record OfValue(ClassDesc type, ConstantDesc value) implements CaseLabel {}

  /** Reads a label. It is absent if it is a dynamic constant of a form that javac does not use. */
  static Optional<CaseLabel> next(Bootstrap arguments) {
    Constant label = arguments.next();
    if (label instanceof Constant.Dynamic dynamic) {
      return computed(dynamic, arguments.bootstrapOf(dynamic));
    }
    return Optional.of(plain(label));
  }

  private static CaseLabel plain(Constant label) {
    if (label instanceof Constant.ClassRef type) {
      return new OfType(Types.named(type.name()));
    } else if (label instanceof Constant.IntValue number) {
      return new OfInt(number.value());
    } else if (label instanceof Constant.StringLiteral literal) {
      return new OfValue(ConstantDescs.CD_String, literal.text());
    } else if (label instanceof Constant.LongValue number) {
      return new OfValue(ConstantDescs.CD_long, number.value());
    } else if (label instanceof Constant.FloatValue number) {
      return new OfValue(ConstantDescs.CD_float, number.value());
    } else if (label instanceof Constant.DoubleValue number) {
      return new OfValue(ConstantDescs.CD_double, number.value());
    }
    throw new IllegalArgumentException(label + " is no label");
  }

  private static Optional<CaseLabel> computed(Constant.Dynamic label, Bootstrap bootstrap) {
    if (bootstrap.name().equals("java.lang.invoke.ConstantBootstraps.primitiveClass")) {
      ClassDesc type = ClassDesc.ofDescriptor(label.name());
      Bootstrap.require(type.isPrimitive() && !Types.isVoid(type), "a label is no primitive type");
      return Optional.of(new OfType(type));
    }
    if (bootstrap.name().equals("java.lang.invoke.ConstantBootstraps.getStaticFinal")
        && label.descriptor().equals("Ljava/lang/Boolean;")
        && (label.name().equals("TRUE") || label.name().equals("FALSE"))
        && !bootstrap.hasNext()) {
      return Optional.of(
          new OfValue(ConstantDescs.CD_boolean, label.name().equals("TRUE") ? 1 : 0));
    }
    if (invokes(bootstrap, "java.lang.Enum$EnumDesc")) {
      Bootstrap type = bootstrap.bootstrapOf(bootstrap.next(Constant.Dynamic.class));
      if (invokes(type, "java.lang.constant.ClassDesc")) {
        return Optional.of(new OfEnum(ClassDesc.of(type.nextString()), bootstrap.nextString()));
      }
    }
    return Optional.empty();
  }

  /** Returns whether a constant is the result of {@code owner.of}, whose arguments come next. */
  private static boolean invokes(Bootstrap bootstrap, String owner) {
    if (!bootstrap.name().equals("java.lang.invoke.ConstantBootstraps.invoke")) {
      return false;
    }
    Member factory = bootstrap.nextMember();
    return factory.ownerName().equals(owner)
        && factory.name().equals("of")
        && !factory.descriptor().startsWith("(Ljava/lang/String;Ljava/lang/String;");
  }
}
