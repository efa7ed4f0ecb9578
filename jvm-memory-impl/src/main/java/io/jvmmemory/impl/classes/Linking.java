package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassState;
import io.jvmmemory.classes.JvmClass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Links classes (JVMS 5.4). Statics are prepared with their mirror at loading, as in HotSpot, and
 * frames check each slot as it is used, so what is left is the loader constraints of overriding.
 */
final class Linking {
  private Linking() {}

  /** Links {@code type} after its supertypes. The caller has the runtime's lock. */
  static void link(RuntimeClass type) {
    List<RuntimeClass> unlinked =
        type.selfAndSupertypes()
            .filter(each -> each.state() == ClassState.LOADED)
            .sorted(Comparator.comparingInt(each -> each.supertypes().height()))
            .toList();
    for (RuntimeClass each : unlinked) {
      checkOverriding((InstanceClass) each);
      each.setState(ClassState.LINKED);
    }
  }

  private static void checkOverriding(InstanceClass type) {
    for (RuntimeClass above :
        type.selfAndSupertypes().filter(each -> each.loader() != type.loader()).toList()) {
      for (RuntimeMethod method : type.methods()) {
        RuntimeMethod inherited = above.declaredMethod(method.name(), method.descriptor());
        if (inherited != null && method.directlyOverrides(inherited)) {
          AccessControl.checkLoaderConstraints(
              type.loader(), above.loader(), method.descriptor(), method);
        }
      }
    }
  }

  /** Returns what JVMS 5.5 initializes before a class: its superclass, then some interfaces. */
  static List<JvmClass> supertypesToInitialize(RuntimeClass type) {
    if (type.isInterface() || type.isArray()) {
      return List.of();
    }
    List<JvmClass> order = new ArrayList<>();
    type.superclass().ifPresent(order::add);
    for (RuntimeClass each : type.supertypes().ownInterfacesFromTheTop()) {
      if (each.declaredMethods().stream()
          .anyMatch(method -> !method.isAbstract() && !method.isStatic())) {
        order.add(each);
      }
    }
    return List.copyOf(order);
  }
}
