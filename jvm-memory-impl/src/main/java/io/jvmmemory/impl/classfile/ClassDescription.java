package io.jvmmemory.impl.classfile;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.ClassFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a class is derived from, whether it was written in code or read from a file.
 *
 * @param name the name, with dots
 * @param superclass the name of the superclass, which {@code java.lang.Object} ignores
 * @param contended whether the class asks for cache lines of its own
 */
public record ClassDescription(
    String name,
    int modifiers,
    String superclass,
    List<String> interfaces,
    List<Field> fields,
    List<Method> methods,
    boolean contended,
    @Nullable ClassFile file) {
  /**
   * A field with its attributes.
   *
   * @param constantIndex the pool index of a static's {@code ConstantValue}, or 0
   * @param contentionGroup the value of its {@code @Contended}, if it has one that counts
   */
  public record Field(
      ClassDefinition.Field definition, int constantIndex, @Nullable String contentionGroup) {
    public Field(ClassDefinition.Field definition) {
      this(definition, 0, null);
    }
  }

  /** A method with its code. */
  public record Method(ClassDefinition.Method definition, MethodCode code) {}

  public static ClassDescription of(ClassDefinition definition) {
    List<String> interfaces = new ArrayList<>(definition.interfaces());
    interfaces.replaceAll(Descriptors::binaryName);
    List<Field> fields = new ArrayList<>();
    definition.fields().forEach(field -> fields.add(new Field(field)));
    List<Method> methods = new ArrayList<>();
    definition.methods().forEach(method -> methods.add(new Method(method, MethodCode.NONE)));
    return new ClassDescription(
        Descriptors.binaryName(definition.name()),
        definition.modifiers(),
        Descriptors.binaryName(definition.superclass()),
        interfaces,
        fields,
        methods,
        /* contended= */ false,
        null);
  }
}
