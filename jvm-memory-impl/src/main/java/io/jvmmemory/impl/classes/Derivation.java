package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.impl.classes.MethodIndex.Declaration;
import io.jvmmemory.impl.classfile.ClassDescription;
import io.jvmmemory.impl.classfile.Descriptors;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Derives a class from its description, with the checks of JVMS 5.3.5. */
final class Derivation {
  private final RuntimeLoader loader;
  private final ClassDescription description;
  private final String name;
  private final @Nullable InstanceClass hiddenIn;

  /** The superclass and then the interfaces. */
  private final List<String> supertypeNames = new ArrayList<>();

  private final List<InstanceClass> supertypes = new ArrayList<>();

  /** Takes, for a hidden class, the host of the nest that it joins. */
  Derivation(RuntimeLoader loader, ClassDescription description, @Nullable InstanceClass hiddenIn) {
    this.loader = loader;
    this.description = description;
    this.hiddenIn = hiddenIn;
    name = description.name();
    if (!loader.isBoot() || !name.equals(BootClasses.OBJECT)) {
      supertypeNames.add(description.superclass());
      supertypeNames.addAll(description.interfaces());
    }
  }

  RuntimeLoader loader() {
    return loader;
  }

  /** Reserves the name until {@link #end}. */
  void begin() {
    if (!Descriptors.isClassName(name)) {
      throw new LinkageException(ClassFormatError.class, "Illegal class name \"" + name + "\"");
    }
    if (hiddenIn == null && (loader.known(name) != null || !loader.beingDerived.add(name))) {
      throw new LinkageException(
          LinkageError.class, "Duplicate class definition for " + name + " in " + loader);
    }
  }

  void end() {
    if (hiddenIn == null) {
      loader.beingDerived.remove(name);
    }
  }

  /** Returns the name of the first supertype that is not loaded, or null once all are. */
  @Nullable String missingSupertype() {
    while (supertypes.size() < supertypeNames.size()) {
      String wanted = supertypeNames.get(supertypes.size());
      if (loader.beingDerived.contains(wanted)) {
        throw new LinkageException(ClassCircularityError.class, wanted);
      }
      if (wanted.startsWith("[")) {
        throw incompatible("cannot inherit from array class " + wanted);
      }
      InstanceClass type = loader.visible(wanted);
      if (type == null) {
        return wanted;
      }
      supertypes.add(loader.initiated(type));
    }
    return null;
  }

  /** Returns the class, which no table knows yet. No supertype may be missing. */
  InstanceClass derive() {
    Supertypes hierarchy =
        supertypes.isEmpty()
            ? new Supertypes(null, List.of())
            : new Supertypes(superclass(), interfaces());
    if (hierarchy.height() > Supertypes.MAX_HEIGHT) {
      throw tooDeep();
    }
    InstanceClass type = new InstanceClass(loader, description, hierarchy, hiddenIn);
    for (InstanceClass supertype : supertypes) {
      checkPermitted(type, supertype);
      if (!AccessControl.canAccess(type, supertype)) {
        throw new LinkageException(
            IllegalAccessError.class,
            "Class " + name + " cannot access its supertype " + supertype);
      }
    }
    for (RuntimeMethod method : type.methods()) {
      checkOverridesNoFinal(method, type.inherited());
    }
    if (loader.isBoot()) {
      BootClasses.checkReferenceClass(type);
    }
    return type;
  }

  private RuntimeClass superclass() {
    RuntimeClass superclass = supertypes.get(0);
    if (Modifier.isInterface(description.modifiers()) && superclass.superclass().isPresent()) {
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
    for (RuntimeClass type : supertypes.subList(1, supertypes.size())) {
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

  private void checkPermitted(InstanceClass type, InstanceClass supertype) {
    if (loader.isBoot() && name.equals(BootClasses.EPHEMERON)) {
      return; // Newer JDKs seal Reference, and know nothing of the runtime's own kind.
    }
    List<String> permitted =
        supertype.classFile().flatMap(ClassFile::permittedSubclasses).orElse(null);
    if (permitted != null
        && !(permitted.contains(name)
            && supertype.loader() == loader
            && AccessControl.canAccess(supertype, type))) {
      throw incompatible("cannot inherit from sealed " + supertype);
    }
  }

  private void checkOverridesNoFinal(RuntimeMethod method, MethodIndex inherited) {
    for (Declaration each = inherited.find(method);
        each != null && each.isFinalHereOrAbove;
        each = each.above) {
      if (Modifier.isFinal(each.method.modifiers()) && method.directlyOverrides(each.method)) {
        throw incompatible("overrides final method " + each.method);
      }
    }
  }

  LinkageException tooDeep() {
    return new LinkageException(
        LinkageError.class,
        "Class " + name + " has more than " + Supertypes.MAX_HEIGHT + " levels of supertypes");
  }

  private LinkageException incompatible(String problem) {
    return new LinkageException(
        IncompatibleClassChangeError.class, "Class " + name + " " + problem);
  }
}
