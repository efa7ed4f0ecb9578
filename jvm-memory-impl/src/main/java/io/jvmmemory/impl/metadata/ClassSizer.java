package io.jvmmemory.impl.metadata;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.classes.Constant;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.impl.classes.InstanceClass;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeLoader;
import io.jvmmemory.impl.classes.RuntimeMethod;
import io.jvmmemory.impl.classfile.MethodCode;
import io.jvmmemory.impl.classfile.ParsedClassFile;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Estimates the metadata of classes. The constants were fitted to the Metaspace pools of 64-bit
 * OpenJDK 17, for classes that are loaded but not linked.
 */
final class ClassSizer {
  static final ClassSize ARRAY_CLASS = new ClassSize(512);

  private static final int POINTER = 8;
  private static final int CLASS = 520;
  private static final int CONSTANT_POOL = 120;
  private static final int CONSTANT = 9;
  private static final int FIELD = 12;
  private static final int METHOD = 144;
  private static final long LOCAL_VARIABLE = 12;
  private static final long HANDLER = 8;

  /** Stack maps, annotations and the like are kept as they are, each behind a header. */
  private static final double ATTRIBUTE_GROWTH = 1.25;

  private static final long LINE = 3;

  private static final long NATIVE_ENTRY_POINTS = 16;

  /** For each loader's classes, the virtual methods beyond those of {@code Object}. */
  private final Map<RuntimeLoader, Map<JvmClass, Integer>> virtualMethods = new HashMap<>();

  ClassSize sizeOf(InstanceClass type, int virtualMethodCount) {
    LongStream.Builder blocks = LongStream.builder();
    blocks.add(CONSTANT_POOL + (long) CONSTANT * constantsOf(type));
    blocks.add((long) FIELD * type.declaredFields().size());
    type.classFile()
        .ifPresent(file -> blocks.add(otherAttributeBytes(type, (ParsedClassFile) file)));
    type.declaredMethods().forEach(method -> blocks.add(bytesOf((RuntimeMethod) method)));
    return new ClassSize(
        CLASS + POINTER * (virtualMethodCount + interfaceTableEntries(type)),
        blocks.build().map(ClassSizer::aligned).toArray());
  }

  /**
   * Returns the entries that {@code type} and its superclasses add to the table of {@code Object}.
   */
  int countVirtualMethods(InstanceClass type) {
    JvmClass superclass = type.superclass().orElse(null);
    if (superclass == null || type.isInterface()) {
      return 0;
    }
    int count =
        virtualMethods.getOrDefault(superclass.loader(), Map.of()).getOrDefault(superclass, 0);
    if (!Modifier.isFinal(type.modifiers())) {
      for (JvmMethod method : type.declaredMethods()) {
        count += isOverridable(method) && !type.inherits(method) ? 1 : 0;
      }
    }
    return count;
  }

  void remember(InstanceClass type, int virtualMethodCount) {
    if (virtualMethodCount > 0) {
      virtualMethods
          .computeIfAbsent(type.loader(), loader -> new HashMap<>())
          .put(type, virtualMethodCount);
    }
  }

  void forget(RuntimeLoader loader) {
    virtualMethods.remove(loader);
  }

  private static long interfaceTableEntries(InstanceClass type) {
    long entries = 0;
    if (!type.isInterface()) {
      for (RuntimeClass implemented : type.allInterfaces()) {
        long methods =
            implemented.declaredMethods().stream().filter(ClassSizer::isOverridable).count();
        entries += methods == 0 ? 0 : 2 + methods;
      }
    }
    return entries;
  }

  private static boolean isOverridable(JvmMethod method) {
    return (method.modifiers() & (Modifier.STATIC | Modifier.PRIVATE | Modifier.FINAL)) == 0
        && !method.name().equals("<init>");
  }

  private static int constantsOf(InstanceClass type) {
    // A class that is defined in code gets the least that a class file of it would have.
    return type.classFile()
        .map(file -> file.constantPool().size())
        .orElseGet(() -> symbolsOf(type).size() + 4 + 2 * type.interfaces().size());
  }

  private static long bytesOf(RuntimeMethod method) {
    MethodCode code = method.code();
    return METHOD
        + (method.isNative() ? NATIVE_ENTRY_POINTS : 0)
        + code.length()
        + LINE * code.lineNumbers().size()
        + LOCAL_VARIABLE * code.localVariables().size()
        + HANDLER * method.exceptionHandlers().size();
  }

  /** Estimates the attributes that the model does not read from what is left of the file. */
  private static long otherAttributeBytes(InstanceClass type, ParsedClassFile file) {
    // The sizes are those of JVMS 4.
    long rest = file.content().capacity() - 8L * type.declaredFields().size();
    for (Constant constant : file.constantPool()) {
      rest -=
          constant instanceof Constant.Utf8 utf8
              ? 3 + utf8.text().length()
              : constant instanceof Constant.ClassRef || constant instanceof Constant.StringLiteral
                  ? 3
                  : 5;
    }
    for (JvmMethod method : type.declaredMethods()) {
      MethodCode code = ((RuntimeMethod) method).code();
      rest -=
          8
              + (code.length() == 0 ? 0 : 34 + code.length())
              + 4L * code.lineNumbers().size()
              + 10L * code.localVariables().size()
              + 8L * method.exceptionHandlers().size();
    }
    return (long) (Math.max(0, rest) * ATTRIBUTE_GROWTH);
  }

  /** Returns the names and descriptors that {@code type} brings with it. */
  static Set<String> symbolsOf(RuntimeClass type) {
    Set<String> symbols = new HashSet<>();
    symbols.add(type.name());
    for (Constant constant : type.classFile().map(ClassFile::constantPool).orElse(List.of())) {
      if (constant instanceof Constant.Utf8 symbol) {
        symbols.add(symbol.text());
      }
    }
    type.declaredFields()
        .forEach(field -> Collections.addAll(symbols, field.name(), field.descriptor()));
    type.declaredMethods()
        .forEach(method -> Collections.addAll(symbols, method.name(), method.descriptor()));
    return symbols;
  }

  static long aligned(long bytes) {
    return (bytes + POINTER - 1) & -POINTER;
  }
}
