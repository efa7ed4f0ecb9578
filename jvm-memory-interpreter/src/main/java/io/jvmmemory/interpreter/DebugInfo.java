package io.jvmmemory.interpreter;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.LocalVariable;
import io.jvmmemory.interpreter.error.LaunchException;
import io.smallrye.classfile.Attributes;
import io.smallrye.classfile.ClassFile;
import io.smallrye.classfile.CodeElement;
import io.smallrye.classfile.Instruction;
import io.smallrye.classfile.attribute.CodeAttribute;
import io.smallrye.classfile.attribute.LineNumberInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a program's source says beyond its class files. The names of locals come from a second
 * compilation, because classes with those names would run differently: the message of a {@link
 * NullPointerException} has them.
 */
final class DebugInfo {
  private final Map<String, String> sources;
  private final Function<ConstantLocals, Map<String, byte[]>> compileWithNames;
  private final ConstantLocals constants = new ConstantLocals();
  private @Nullable Map<String, byte[]> withNames;

  /** Both maps are by the name of a class. */
  DebugInfo(
      Map<String, String> sources, Function<ConstantLocals, Map<String, byte[]>> compileWithNames) {
    this.sources = sources;
    this.compileWithNames = compileWithNames;
  }

  Optional<String> source(JvmClass type) {
    return Optional.ofNullable(sources.get(type.name()));
  }

  synchronized List<LocalVariable> localVariables(JvmMethod method) {
    if (!method.localVariables().isEmpty() || source(method.owner()).isEmpty()) {
      return method.localVariables();
    }
    Optional<CodeAttribute> running =
        method.owner().classFile().flatMap(file -> codeOf(method, file.bytes()));
    Optional<CodeAttribute> named =
        Optional.ofNullable(withNames().get(method.owner().name()))
            .flatMap(bytes -> codeOf(method, bytes));
    return running.isPresent() && named.isPresent()
        ? translate(named.get(), running.get())
        : List.of();
  }

  private Map<String, byte[]> withNames() {
    if (withNames == null) {
      try {
        withNames = compileWithNames.apply(constants);
      } catch (LaunchException e) {
        // A file that the source needs has changed since, so the locals stay nameless.
        withNames = Map.of();
      }
    }
    return withNames;
  }

  private static Optional<CodeAttribute> codeOf(JvmMethod method, byte[] classFile) {
    return ClassFile.of().parse(classFile).methods().stream()
        .filter(model -> model.methodName().equalsString(method.name()))
        .filter(model -> model.methodType().equalsString(method.descriptor()))
        .findFirst()
        .flatMap(model -> model.findAttribute(Attributes.code()));
  }

  /**
   * Only with names does {@code javac} give a constant a slot, and a push and a store to fill it.
   * Without those, the two methods have the same instructions. If they do not, there are no names.
   */
  private List<LocalVariable> translate(CodeAttribute named, CodeAttribute running) {
    List<LocalVariable> variables = variablesOf(named);
    NavigableSet<Integer> from = pcsOf(named);
    List<Integer> to = List.copyOf(pcsOf(running));
    List<LocalVariable> dropped =
        from.size() == to.size()
            ? List.of()
            : variables.stream()
                .filter(each -> constants.has(each.name(), lineAt(named, each.startPc() - 1)))
                .toList();
    for (LocalVariable constant : dropped) {
      from.headSet(constant.startPc(), false).pollLast();
      from.headSet(constant.startPc(), false).pollLast();
    }
    List<LocalVariable> translated = new ArrayList<>();
    for (LocalVariable variable : variables) {
      if (from.size() == to.size() && !dropped.contains(variable)) {
        translated.add(
            new LocalVariable(
                to.get(from.headSet(variable.startPc()).size()),
                to.get(from.headSet(variable.endPc()).size()),
                variable.slot() - slotsBelow(variable, dropped),
                variable.name(),
                variable.descriptor()));
      }
    }
    return translated;
  }

  private static int slotsBelow(LocalVariable variable, List<LocalVariable> others) {
    return others.stream()
        .filter(other -> other.slot() < variable.slot())
        .filter(
            other -> other.startPc() <= variable.startPc() && variable.startPc() < other.endPc())
        .mapToInt(other -> other.descriptor().matches("[JD]") ? 2 : 1)
        .sum();
  }

  /** Returns where each instruction starts, and where the last one ends. */
  private static NavigableSet<Integer> pcsOf(CodeAttribute code) {
    NavigableSet<Integer> pcs = new TreeSet<>(List.of(0));
    for (CodeElement element : code) {
      if (element instanceof Instruction instruction) {
        pcs.add(pcs.last() + instruction.sizeInBytes());
      }
    }
    return pcs;
  }

  private static int lineAt(CodeAttribute code, int pc) {
    return code.findAttribute(Attributes.lineNumberTable()).stream()
        .flatMap(table -> table.lineNumbers().stream())
        .filter(line -> line.startPc() <= pc)
        .max(Comparator.comparingInt(LineNumberInfo::startPc))
        .map(LineNumberInfo::lineNumber)
        .orElse(0);
  }

  private static List<LocalVariable> variablesOf(CodeAttribute code) {
    return code.findAttribute(Attributes.localVariableTable()).stream()
        .flatMap(table -> table.localVariables().stream())
        .map(
            variable ->
                new LocalVariable(
                    variable.startPc(),
                    variable.startPc() + variable.length(),
                    variable.slot(),
                    variable.name().stringValue(),
                    variable.type().stringValue()))
        .toList();
  }
}
