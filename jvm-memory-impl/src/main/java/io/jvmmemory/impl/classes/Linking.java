package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.ClassState;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.impl.classes.MethodIndex.Declaration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Links classes (JVMS 5.4). Statics are prepared with their mirror at loading, as in HotSpot, and
 * frames check each slot as it is used, so what is left is the loader constraints of overriding.
 */
final class Linking {
  private Linking() {}

  /** Links {@code type} after its supertypes. The caller has the runtime's lock. */
  static void link(RuntimeClass type) {
    List<RuntimeClass> unlinked = new ArrayList<>();
    // All that is above a linked class is linked.
    for (RuntimeClass each = type;
        each != null && each.state() == ClassState.LOADED;
        each = each.supertypes().superclass()) {
      unlinked.add(each);
    }
    for (RuntimeClass each : type.supertypes().allInterfaces()) {
      if (each.state() == ClassState.LOADED) {
        unlinked.add(each);
      }
    }
    unlinked.sort(Comparator.comparingInt(each -> each.supertypes().height()));
    for (RuntimeClass each : unlinked) {
      checkOverriding((InstanceClass) each);
      each.setState(ClassState.LINKED);
    }
  }

  private static void checkOverriding(InstanceClass type) {
    for (RuntimeMethod method : type.methods()) {
      for (Declaration each = type.inheritedAcrossLoaders().find(method);
          each != null;
          each = each.above) {
        checkOverriding(method, each.method);
      }
    }
    for (RuntimeClass above : type.supertypes().allInterfaces()) {
      if (above.loader() != type.loader()) {
        for (RuntimeMethod method : type.methods()) {
          checkOverriding(method, above.declaredMethod(method.name(), method.descriptor()));
        }
      }
    }
  }

  private static void checkOverriding(RuntimeMethod method, @Nullable RuntimeMethod inherited) {
    if (inherited != null && method.directlyOverrides(inherited)) {
      AccessControl.checkLoaderConstraints(
          method.owner().loader(), inherited.owner().loader(), method.descriptor(), method);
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
