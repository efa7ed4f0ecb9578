package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.bootstrap.Types;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.Handle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which classes check their assertions. The most specific rule decides. */
public final class Assertions implements Library {
  private static final String SUBPACKAGES = "...";

  private final Map<String, Boolean> classes = new HashMap<>();
  private final Map<String, Boolean> packages = new HashMap<>();
  private final boolean inProgram;
  private final boolean inJdk;

  /** Takes rules by what follows the colon of {@code -ea}, and the defaults. */
  public Assertions(Map<String, Boolean> rules, boolean inProgram, boolean inJdk) {
    this.inProgram = inProgram;
    this.inJdk = inJdk;
    for (Map.Entry<String, Boolean> rule : rules.entrySet()) {
      String scope = rule.getKey();
      if (scope.endsWith(SUBPACKAGES)) {
        packages.put(scope.substring(0, scope.length() - SUBPACKAGES.length()), rule.getValue());
      } else {
        classes.put(scope, rule.getValue());
      }
    }
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.lang.Class.desiredAssertionStatus0" ->
          call -> call.push(isEnabled(call.classAt(0)));
      case "java.lang.ClassLoader.retrieveDirectives" -> this::pushDirectives;
      default -> null;
    };
  }

  private boolean isEnabled(JvmClass type) {
    Boolean enabled = classes.get(type.name());
    String scope = type.name();
    while (enabled == null && !scope.isEmpty()) {
      scope = Types.packageOf(scope);
      // The unnamed package has no subpackages.
      enabled = (scope.isEmpty() && type.name().contains(".")) ? null : packages.get(scope);
    }
    return enabled != null ? enabled : type.loader().parent().isEmpty() ? inJdk : inProgram;
  }

  /** A loader starts from these when the guest changes one of its rules. */
  private void pushDirectives(Call call) {
    JvmClass type = call.machine.bootClass("java.lang.AssertionStatusDirectives");
    Handle directives = call.keep(call.raw.allocate(type));
    setRules(call, directives, "classes", "classEnabled", classes);
    setRules(call, directives, "packages", "packageEnabled", packages);
    directives.setInt(type.field("deflt"), inProgram ? 1 : 0);
    call.pushReference(directives.raw());
  }

  private static void setRules(
      Call call,
      Handle directives,
      String namesField,
      String valuesField,
      Map<String, Boolean> rules) {
    List<String> names = List.copyOf(new TreeMap<>(rules).keySet());
    GuestArrays.pushStrings(call, names);
    directives.set(directives.type().field(namesField), call.keep(call.frame.popReference()));
    Handle values = call.keep(call.raw.allocateArray(call.machine.bootClass("[Z"), names.size()));
    for (int i = 0; i < names.size(); i++) {
      values.setInt(i, rules.getOrDefault(names.get(i), false) ? 1 : 0);
    }
    directives.set(directives.type().field(valuesField), values);
  }
}
