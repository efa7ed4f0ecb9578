package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassFile;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.impl.classfile.Descriptors;
import java.lang.reflect.Modifier;

/** Who may refer to what (JVMS 5.4.4). The model has no modules, so every package is exported. */
final class AccessControl {
  private AccessControl() {}

  static boolean canAccess(RuntimeClass accessor, RuntimeClass type) {
    RuntimeClass element = type.elementClass();
    return Modifier.isPublic(element.modifiers()) || accessor.isInSamePackageAs(element);
  }

  /**
   * Returns whether {@code accessor} may use a member of {@code owner} that it names through {@code
   * named}. This may load nest hosts.
   */
  static boolean canAccess(
      RuntimeClass accessor, RuntimeClass named, RuntimeClass owner, int modifiers) {
    if (accessor == owner || Modifier.isPublic(modifiers)) {
      return true;
    }
    if (Modifier.isPrivate(modifiers)) {
      return accessor.nestHost() == owner.nestHost();
    }
    return accessor.isInSamePackageAs(owner)
        || (Modifier.isProtected(modifiers)
            && accessor.isSubtypeOf(owner)
            && (Modifier.isStatic(modifiers)
                || named.isSubtypeOf(accessor)
                || accessor.isSubtypeOf(named)));
  }

  /** Returns the host that {@code type} claims if that agrees, and otherwise {@code type}. */
  static RuntimeClass findNestHost(InstanceClass type) {
    String claimed = type.classFile().flatMap(ClassFile::nestHost).orElse(null);
    if (claimed == null) {
      return type;
    }
    try {
      RuntimeClass host = type.loader().load(claimed);
      boolean agrees =
          host.classFile().filter(file -> file.nestMembers().contains(type.name())).isPresent();
      return agrees && host.isInSamePackageAs(type) ? host : type;
    } catch (LinkageException e) {
      return type;
    }
  }

  /**
   * Throws if two loaders that share a member mean different classes by a name in its descriptor
   * (JVMS 5.3.4).
   */
  static void checkLoaderConstraints(
      RuntimeLoader one, RuntimeLoader other, String descriptor, Object member) {
    if (one == other) {
      return;
    }
    for (String name : Descriptors.classNamesIn(descriptor)) {
      RuntimeClass first = one.visible(name);
      RuntimeClass second = other.visible(name);
      if (first != null && second != null && first != second) {
        throw new LinkageException(
            LinkageError.class,
            "Loader constraint violation: "
                + one
                + " and "
                + other
                + " have different classes "
                + name
                + " for "
                + member);
      }
    }
  }
}
