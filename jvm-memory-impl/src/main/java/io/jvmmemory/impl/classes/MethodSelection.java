package io.jvmmemory.impl.classes;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.jvmmemory.error.LinkageException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Finds the method that an invocation runs (JVMS 5.4.6 and 6.5). Callers cache the answers. */
final class MethodSelection {
  private MethodSelection() {}

  /** Selects for {@code invokevirtual} and {@code invokeinterface}. The answer may be abstract. */
  static RuntimeMethod virtual(RuntimeClass receiver, RuntimeMethod resolved) {
    checkNotStatic(resolved);
    if (!receiver.isSubtypeOf(resolved.owner())) {
      throw new LinkageException(
          IncompatibleClassChangeError.class,
          "Class " + receiver + " is not a subtype of " + resolved.owner());
    }
    if (!resolved.isVirtual()) {
      return resolved;
    }
    RuntimeMethod lowest =
        (resolved.modifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
            ? nearestOverrider(receiver, resolved)
            : lastOfOverriders(receiver, resolved);
    return lowest.owner().isInterface() ? defaultMethod(receiver, resolved) : lowest;
  }

  private static RuntimeMethod nearestOverrider(RuntimeClass receiver, RuntimeMethod resolved) {
    for (RuntimeClass type = receiver; type != null; type = type.supertypes().superclass()) {
      RuntimeMethod method = type.declaredMethod(resolved.name(), resolved.descriptor());
      if (method != null && method.directlyOverrides(resolved)) {
        return method;
      }
    }
    return resolved;
  }

  /** Overriding is transitive, so a method may reach a package-private one through another. */
  private static RuntimeMethod lastOfOverriders(RuntimeClass receiver, RuntimeMethod resolved) {
    List<RuntimeMethod> overriders = new ArrayList<>(List.of(resolved));
    for (RuntimeClass type : Lists.reverse(receiver.selfAndSuperclasses())) {
      RuntimeMethod method = type.declaredMethod(resolved.name(), resolved.descriptor());
      if (method != null
          && (resolved.owner().isInterface() || type.isSubtypeOf(resolved.owner()))
          && overriders.stream().anyMatch(method::directlyOverrides)) {
        overriders.add(method);
      }
    }
    return overriders.get(overriders.size() - 1);
  }

  /** Selects for an {@code invokespecial} in {@code caller} that names the class {@code named}. */
  static RuntimeMethod special(RuntimeClass caller, RuntimeClass named, RuntimeMethod resolved) {
    checkNotStatic(resolved);
    if (resolved.name().equals("<init>")) {
      if (resolved.owner() != named) {
        throw new LinkageException(
            NoSuchMethodError.class, named + ".<init>" + resolved.descriptor());
      }
      return resolved;
    }
    boolean isSuperCall = named != caller && !named.isInterface() && caller.isSubtypeOf(named);
    RuntimeClass start = isSuperCall ? requireNonNull(caller.supertypes().superclass()) : named;
    for (RuntimeClass type = start; type != null; type = type.supertypes().superclass()) {
      RuntimeMethod method = type.declaredMethod(resolved.name(), resolved.descriptor());
      if (method != null && !method.isStatic() && MemberLookup.isInherited(method, start)) {
        return runnable(start, method);
      }
    }
    return runnable(start, defaultMethod(start, resolved));
  }

  /** Returns {@code selected} unless it is abstract. */
  static RuntimeMethod runnable(RuntimeClass receiver, RuntimeMethod selected) {
    if (selected.isAbstract()) {
      throw new LinkageException(
          AbstractMethodError.class, "Class " + receiver + " has no implementation of " + selected);
    }
    return selected;
  }

  private static RuntimeMethod defaultMethod(RuntimeClass type, RuntimeMethod resolved) {
    List<RuntimeMethod> inherited =
        MemberLookup.maximallySpecific(type, resolved.name(), resolved.descriptor());
    List<RuntimeMethod> defaults =
        inherited.stream().filter(method -> !method.isAbstract()).toList();
    if (defaults.size() > 1) {
      throw new LinkageException(
          IncompatibleClassChangeError.class,
          "Class " + type + " has conflicting default methods " + defaults);
    }
    return defaults.isEmpty() ? inherited.get(0) : defaults.get(0);
  }

  private static void checkNotStatic(RuntimeMethod method) {
    if (method.isStatic()) {
      throw new LinkageException(
          IncompatibleClassChangeError.class, "Method " + method + " is static");
    }
  }
}
