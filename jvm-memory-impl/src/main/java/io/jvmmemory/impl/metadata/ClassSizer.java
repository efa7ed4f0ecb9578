package io.jvmmemory.impl.metadata;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.impl.classes.InstanceClass;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeLoader;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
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
  private static final long NATIVE_ENTRY_POINTS = 16;

  /** For each loader's classes, the virtual methods beyond those of {@code Object}. */
  private final Map<RuntimeLoader, Map<JvmClass, Integer>> virtualMethods = new HashMap<>();

  ClassSize sizeOf(InstanceClass type, int virtualMethodCount) {
    LongStream.Builder blocks = LongStream.builder();
    blocks.add(CONSTANT_POOL + (long) CONSTANT * constantsOf(type));
    blocks.add((long) FIELD * type.declaredFields().size());
    type.declaredMethods().forEach(method -> blocks.add(bytesOf(method)));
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
    return symbolsOf(type).size() + 4 + 2 * type.interfaces().size();
  }

  private static long bytesOf(JvmMethod method) {
    return METHOD + (Modifier.isNative(method.modifiers()) ? NATIVE_ENTRY_POINTS : 0);
  }

  /** Returns the names and descriptors that {@code type} brings with it. */
  static Set<String> symbolsOf(RuntimeClass type) {
    Set<String> symbols = new HashSet<>();
    symbols.add(type.name());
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
