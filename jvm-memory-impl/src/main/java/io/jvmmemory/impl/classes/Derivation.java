package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.error.LinkageException;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Derives a class from its definition, with the checks of JVMS 5.3.5. */
final class Derivation {
  private final RuntimeLoader loader;
  private final ClassDefinition definition;
  private final String name;

  Derivation(RuntimeLoader loader, ClassDefinition definition) {
    this.loader = loader;
    this.definition = definition;
    name = Descriptors.binaryName(definition.name());
  }

  /** Returns the class, which no table knows yet. Its supertypes are loaded. */
  InstanceClass derive() {
    if (!Descriptors.isClassName(name)) {
      throw new LinkageException(ClassFormatError.class, "Illegal class name \"" + name + "\"");
    }
    if (loader.known(name) != null) {
      throw new LinkageException(
          LinkageError.class, "Duplicate class definition for " + name + " in " + loader);
    }
    RuntimeClass superclass =
        loader.isBoot() && name.equals(BootClasses.OBJECT) ? null : superclass();
    return new InstanceClass(loader, definition, new Supertypes(superclass, interfaces()));
  }

  private RuntimeClass superclass() {
    RuntimeClass superclass = supertype(definition.superclass());
    if (Modifier.isInterface(definition.modifiers()) && superclass.superclass().isPresent()) {
      throw new LinkageException(
          ClassFormatError.class,
          "Interface " + name + " must have java.lang.Object as superclass");
    }
    if (superclass.isInterface()) {
      throw incompatible("has interface " + superclass + " as superclass");
    }
    if (Modifier.isFinal(superclass.modifiers())) {
      throw incompatible("cannot inherit from final class " + superclass);
    }
    return superclass;
  }

  private List<RuntimeClass> interfaces() {
    Set<RuntimeClass> interfaces = new LinkedHashSet<>();
    for (String interfaceName : definition.interfaces()) {
      RuntimeClass type = supertype(interfaceName);
      if (!type.isInterface()) {
        throw incompatible("cannot implement " + type + ", because it is not an interface");
      }
      if (!interfaces.add(type)) {
        throw new LinkageException(
            ClassFormatError.class, "Class " + name + " names interface " + type + " twice");
      }
    }
    return List.copyOf(interfaces);
  }

  private RuntimeClass supertype(String supertypeName) {
    if (Descriptors.binaryName(supertypeName).equals(name)) {
      throw new LinkageException(ClassCircularityError.class, name);
    }
    return loader.load(supertypeName);
  }

  private LinkageException incompatible(String problem) {
    return new LinkageException(
        IncompatibleClassChangeError.class, "Class " + name + " " + problem);
  }
}
