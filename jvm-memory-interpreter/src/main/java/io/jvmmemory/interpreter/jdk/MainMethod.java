package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.interpreter.error.LaunchException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Native;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Finds and invokes the main method as the running JDK's launcher does (JLS 12.1.4). */
final class MainMethod implements Native {
  private static final String WITH_ARGUMENTS = "([Ljava/lang/String;)V";

  /** From this JDK on, a main method may be of an instance, not public, or without parameters. */
  private static final int FLEXIBLE_RELEASE = 25;

  private final String className;

  MainMethod(String className) {
    this.className = className;
  }

  @Override
  public void run(Call call) {
    JvmClass type = load(call);
    JvmMethod main = select(type);
    call.machine.scheduler.pause();
    call.proceed(started -> started.initialize(type, initialized -> invoke(call, type, main)));
  }

  private static void invoke(Call call, JvmClass type, JvmMethod main) {
    Native enter =
        ready -> {
          if (main.descriptor().equals(WITH_ARGUMENTS)) {
            ready.pushReference(ready.objectAt(0));
          }
          ready.invoke(main, Native.NOTHING);
        };
    if (main.isStatic()) {
      enter.run(call);
      return;
    }
    call.pushReference(call.raw.allocate(type));
    call.frame.duplicate(1, 0);
    call.invoke(type.method("<init>", "()V"), enter);
  }

  private JvmClass load(Call call) {
    try {
      return call.machine.loaders.application.load(className);
    } catch (LinkageException e) {
      throw new LaunchException(
          "Could not find or load main class " + className + ": " + e.getMessage());
    }
  }

  private static JvmMethod select(JvmClass type) {
    JvmMethod main = find(type, WITH_ARGUMENTS);
    if (main != null && main.isStatic() && Modifier.isPublic(main.modifiers())) {
      return main;
    }
    if (Runtime.version().feature() >= FLEXIBLE_RELEASE) {
      main = main != null ? main : find(type, "()V");
      if (main != null) {
        return main;
      }
    }
    throw new LaunchException(
        "Main method not found in class "
            + type
            + ", please define it as: public static void main(String[] args)");
  }

  private static @Nullable JvmMethod find(JvmClass type, String descriptor) {
    try {
      JvmMethod main = type.method("main", descriptor);
      return Modifier.isPrivate(main.modifiers()) ? null : main;
    } catch (LinkageException e) {
      return null;
    }
  }
}
