package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassDefinition;
import java.lang.reflect.Modifier;
import java.util.List;

/** The synthetic boot classes: the least that the runtime needs, and the same on every host JDK. */
final class BootClasses {
  static final String OBJECT = "java.lang.Object";
  static final String CLASS = "java.lang.Class";
  static final String CLONEABLE = "java.lang.Cloneable";
  static final String SERIALIZABLE = "java.io.Serializable";

  private BootClasses() {}

  /** Returns the definitions, each after its supertypes. */
  static List<ClassDefinition> definitions() {
    return List.of(
        ClassDefinition.named(OBJECT),
        ClassDefinition.interfaceNamed(CLONEABLE),
        ClassDefinition.interfaceNamed(SERIALIZABLE),
        finalClass(CLASS),
        finalClass("java.lang.String")
            .field("value", "[B")
            .field("coder", "B")
            .field("hash", "I")
            .field("hashIsZero", "Z"));
  }

  private static ClassDefinition finalClass(String name) {
    return ClassDefinition.named(name)
        .modifiers(Modifier.PUBLIC | Modifier.FINAL)
        .implementing(SERIALIZABLE);
  }
}
