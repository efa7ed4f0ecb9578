package io.jvmmemory.interpreter.verify;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.interpreter.bootstrap.Types;
import io.smallrye.classfile.ClassHierarchyResolver;
import java.lang.constant.ClassDesc;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The superclasses of the classes that one class names. */
final class Hierarchy implements ClassHierarchyResolver {
  /** Takes every class for an interface, to which a verifier lets any object be assigned. */
  static final ClassHierarchyResolver PERMISSIVE = type -> ClassHierarchyInfo.ofInterface();

  private final Function<String, Optional<JvmClass>> finder;
  private final Map<String, JvmClass> known = new HashMap<>();
  private boolean complete = true;
  private @Nullable RuntimeException failure;

  Hierarchy(JvmClass subject, Function<String, Optional<JvmClass>> finder) {
    this.finder = finder;
    known.put(subject.name(), subject);
  }

  @Override
  public ClassHierarchyInfo getClassInfo(ClassDesc descriptor) {
    JvmClass type = find(Types.nameOf(descriptor));
    complete &= type != null;
    if (type == null || type.isInterface()) {
      return ClassHierarchyInfo.ofInterface();
    }
    JvmClass superclass = type.superclass().orElse(null);
    if (superclass == null) {
      return ClassHierarchyInfo.ofClass(null);
    }
    known.putIfAbsent(superclass.name(), superclass);
    return ClassHierarchyInfo.ofClass(ClassDesc.of(superclass.name()));
  }

  private @Nullable JvmClass find(String name) {
    JvmClass type = known.get(name);
    try {
      return type != null || failure != null ? type : finder.apply(name).orElse(null);
    } catch (RuntimeException e) {
      // The verifier would take this, a full Metaspace perhaps, for a fault of the class.
      failure = e;
      return null;
    }
  }

  /** Returns whether every class asked for was found, or throws what finding one has thrown. */
  boolean wasComplete() {
    if (failure != null) {
      throw failure;
    }
    return complete;
  }
}
