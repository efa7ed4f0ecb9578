package io.jvmmemory.interpreter.bootstrap;

import static io.jvmmemory.interpreter.bootstrap.Bootstrap.require;

import io.jvmmemory.classes.Constant;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The constant parts of a concatenation: {@link java.lang.invoke.StringConcatFactory}. */
final class ConcatenationText {
  private static final char ARGUMENT = 1;
  private static final char CONSTANT = 2;

  private ConcatenationText() {}

  static List<String> plain(Constant.InvokeDynamic site, Bootstrap arguments) {
    arguments.requireEnd();
    return Collections.nCopies(parts(site), "");
  }

  /** Returns nothing if a constant is one whose text only the guest could compute. */
  static Optional<List<String>> ofRecipe(Constant.InvokeDynamic site, Bootstrap arguments) {
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    for (char c : arguments.nextString().toCharArray()) {
      if (c == ARGUMENT) {
        parts.add(part.toString());
        part.setLength(0);
      } else if (c != CONSTANT) {
        part.append(c);
      } else if (!append(part, arguments.next())) {
        return Optional.empty();
      }
    }
    parts.add(part.toString());
    arguments.requireEnd();
    require(parts.size() == parts(site), "the recipe has the wrong number of arguments");
    return Optional.of(List.copyOf(parts));
  }

  private static int parts(Constant.InvokeDynamic site) {
    MethodTypeDesc type = MethodTypeDesc.ofDescriptor(site.descriptor());
    require(type.returnType().isClassOrInterface(), "the call site returns no string");
    return type.parameterCount() + 1;
  }

  private static boolean append(StringBuilder text, Constant constant) {
    if (constant instanceof Constant.StringLiteral literal) {
      text.append(literal.text());
    } else if (constant instanceof Constant.IntValue number) {
      text.append(number.value());
    } else if (constant instanceof Constant.LongValue number) {
      text.append(number.value());
    } else if (constant instanceof Constant.FloatValue number) {
      text.append(number.value());
    } else if (constant instanceof Constant.DoubleValue number) {
      text.append(number.value());
    } else {
      return false;
    }
    return true;
  }
}
