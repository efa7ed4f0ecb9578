package io.jvmmemory.impl.classes;

import io.jvmmemory.error.LinkageException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the member that a name and descriptor mean in a class (JVMS 5.4.3.2 to 5.4.3.4). */
final class MemberLookup {
  private MemberLookup() {}

  /**
   * Searches a class, then its superinterfaces, then its superclass.
   *
   * @param descriptor null for any
   */
  static RuntimeField field(RuntimeClass start, String name, @Nullable String descriptor) {
    for (RuntimeClass type = start; type != null; type = type.supertypes().superclass()) {
      RuntimeField field = type.declaredField(name, descriptor);
      if (field == null && !type.supertypes().directInterfaces().isEmpty()) {
        for (Iterator<RuntimeClass> above = type.supertypes().ownInterfaces();
            field == null && above.hasNext(); ) {
          field = above.next().declaredField(name, descriptor);
        }
      }
      if (field != null) {
        return field;
      }
    }
    throw new LinkageException(
        NoSuchFieldError.class, start + "." + name + (descriptor == null ? "" : ":" + descriptor));
  }

  /** Searches a class or interface, then its superclasses, then its superinterfaces. */
  static RuntimeMethod method(RuntimeClass start, String name, String descriptor) {
    for (RuntimeClass type = start; type != null; type = type.supertypes().superclass()) {
      RuntimeMethod method = type.declaredMethod(name, descriptor);
      if (method == null && type instanceof InstanceClass declarer) {
        method = declarer.signaturePolymorphic(name);
      }
      if (method != null && isInherited(method, start)) {
        return method;
      }
    }
    List<RuntimeMethod> inherited = maximallySpecific(start, name, descriptor);
    if (inherited.isEmpty()) {
      throw new LinkageException(NoSuchMethodError.class, start + "." + name + descriptor);
    }
    return inherited.stream()
        .filter(method -> !method.isAbstract())
        .findFirst()
        .orElse(inherited.get(0));
  }

  /** An interface sees only the public instance methods of {@code Object}. */
  static boolean isInherited(RuntimeMethod method, RuntimeClass heir) {
    return method.owner() == heir
        || !heir.isInterface()
        || (Modifier.isPublic(method.modifiers()) && !method.isStatic());
  }

  /** Returns the superinterface methods that no other superinterface of {@code type} overrides. */
  static List<RuntimeMethod> maximallySpecific(RuntimeClass type, String name, String descriptor) {
    List<RuntimeMethod> found = new ArrayList<>();
    for (RuntimeClass superinterface : type.supertypes().allInterfaces()) {
      RuntimeMethod method = superinterface.declaredMethod(name, descriptor);
      if (method != null
          && method.isVirtual()
          && found.stream().noneMatch(other -> other.owner().isSubtypeOf(superinterface))) {
        found.removeIf(other -> superinterface.isSubtypeOf(other.owner()));
        found.add(method);
      }
    }
    return found;
  }
}
