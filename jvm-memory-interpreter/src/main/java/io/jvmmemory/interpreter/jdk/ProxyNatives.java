package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.bootstrap.ProxyClass;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Generates the classes of proxies, which annotations are too. */
final class ProxyNatives implements Library {
  private final ClassAttributes attributes;

  ProxyNatives(ClassAttributes attributes) {
    this.attributes = attributes;
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.lang.reflect.ProxyGenerator.<clinit>" -> Native.NOTHING;
      case "java.lang.reflect.ProxyGenerator.generateProxyClass" -> this::generate;
      default -> null;
    };
  }

  /** The arguments are the loader, the name, the list of interfaces and the modifiers. */
  private void generate(Call call) {
    call.pushReference(call.objectAt(2));
    call.invokeVirtual(
        call.machine.method("java.util.List.toArray", "()[Ljava/lang/Object;"),
        listed -> {
          long interfaces = call.frame.popReference();
          ProxyClass proxy = new ProxyClass(call.stringAt(1));
          List<String> names = new ArrayList<>();
          Set<JvmClass> seen = new HashSet<>();
          for (int i = 0; i < call.raw.length(interfaces); i++) {
            JvmClass type = call.raw.mirroredClass(call.raw.getReference(interfaces, i));
            names.add(type.name());
            addMethods(proxy, type.name(), type, seen);
          }
          GuestArrays.pushBytes(call, proxy.generate(call.intAt(3), names));
        },
        null);
  }

  private void addMethods(ProxyClass proxy, String from, JvmClass type, Set<JvmClass> seen) {
    if (!seen.add(type)) {
      return;
    }
    for (JvmMethod method : type.declaredMethods()) {
      if (!method.isStatic() && Modifier.isPublic(method.modifiers())) {
        proxy.forward(from, method.name(), method.descriptor(), attributes.exceptionsOf(method));
      }
    }
    type.interfaces().forEach(each -> addMethods(proxy, from, each, seen));
  }
}
