package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.impl.roots.Roots;
import io.jvmmemory.impl.sync.Safepoints;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Defines classes and finds them by name. */
public final class RuntimeMethodArea implements MethodArea {
  private final Safepoints safepoints;
  private final ClassTable table;
  private final Map<String, InstanceClass> byName = new ConcurrentHashMap<>();
  private final Mirrors mirrors;

  public RuntimeMethodArea(
      Safepoints safepoints, ClassTable table, Roots roots, Mirrors.Allocator allocator) {
    this.safepoints = safepoints;
    this.table = table;
    for (ClassDefinition definition : BootClasses.definitions()) {
      byName.put(definition.name(), table.add(derive(definition)));
    }
    table.startArrays(
        new Supertypes(
            find(BootClasses.OBJECT),
            List.of(find(BootClasses.CLONEABLE), find(BootClasses.SERIALIZABLE))));
    mirrors = new Mirrors(safepoints, table, find(BootClasses.CLASS), roots, allocator);
  }

  public Mirrors mirrors() {
    return mirrors;
  }

  @Override
  public JvmClass define(ClassDefinition definition) {
    safepoints.checkNotStopped();
    return safepoints.exclusively(
        () -> {
          InstanceClass type = derive(definition);
          mirrors.prepareAndAdd(type);
          byName.put(type.name(), type);
          return type;
        });
  }

  @Override
  public JvmClass load(String name) {
    safepoints.checkUsable();
    if (!name.startsWith("[")) {
      return find(name);
    }
    if (!Descriptors.isFieldDescriptor(name)) {
      throw new LinkageException(NoClassDefFoundError.class, name);
    }
    String component = name.substring(1);
    ValueType element = Descriptors.typeOf(component.charAt(0));
    return element == ValueType.REFERENCE
        ? load(Descriptors.className(component)).arrayClass()
        : table.get(ClassTable.primitiveArrayId(element));
  }

  @Override
  public List<JvmClass> classes() {
    safepoints.checkUsable();
    return table.classes();
  }

  private InstanceClass find(String name) {
    InstanceClass type = byName.get(Descriptors.binaryName(name));
    if (type == null) {
      throw new LinkageException(NoClassDefFoundError.class, name);
    }
    return type;
  }

  /** Derives a class from its definition, with the checks of JVMS 5.3.5. */
  private InstanceClass derive(ClassDefinition definition) {
    String name = Descriptors.binaryName(definition.name());
    if (!Descriptors.isClassName(name)) {
      throw new LinkageException(ClassFormatError.class, "Illegal class name \"" + name + "\"");
    }
    if (byName.containsKey(name)) {
      throw new LinkageException(LinkageError.class, "Duplicate class definition for " + name);
    }
    RuntimeClass superclass =
        name.equals(BootClasses.OBJECT) ? null : superclassOf(name, definition);
    Set<RuntimeClass> interfaces = new LinkedHashSet<>();
    for (String interfaceName : definition.interfaces()) {
      RuntimeClass type = supertype(name, interfaceName);
      if (!type.isInterface()) {
        throw incompatible(name + " cannot implement " + type + ", because it is not an interface");
      }
      if (!interfaces.add(type)) {
        throw new LinkageException(
            ClassFormatError.class, "Class " + name + " names interface " + type + " twice");
      }
    }
    List<ClassDefinition.Field> injected =
        name.equals(BootClasses.CLASS) ? List.of(Mirrors.MIRRORED) : List.of();
    return new InstanceClass(
        table, definition, new Supertypes(superclass, List.copyOf(interfaces)), injected);
  }

  private RuntimeClass superclassOf(String name, ClassDefinition definition) {
    RuntimeClass superclass = supertype(name, definition.superclass());
    if (Modifier.isInterface(definition.modifiers()) && superclass.superclass().isPresent()) {
      throw new LinkageException(
          ClassFormatError.class,
          "Interface " + name + " must have java.lang.Object as superclass");
    }
    if (superclass.isInterface()) {
      throw incompatible(name + " has interface " + superclass + " as superclass");
    }
    if (Modifier.isFinal(superclass.modifiers())) {
      throw incompatible(name + " cannot inherit from final class " + superclass);
    }
    return superclass;
  }

  private RuntimeClass supertype(String name, String supertypeName) {
    if (Descriptors.binaryName(supertypeName).equals(name)) {
      throw new LinkageException(ClassCircularityError.class, name);
    }
    return find(supertypeName);
  }

  private static LinkageException incompatible(String problem) {
    return new LinkageException(IncompatibleClassChangeError.class, "Class " + problem);
  }
}
