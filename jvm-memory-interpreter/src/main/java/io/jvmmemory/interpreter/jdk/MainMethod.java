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
  private static final String ADVICE =
      ", please define the main method as:\n   public static void main(String[] args)";

  /** From this JDK on, a main method may be of an instance, not public, or without parameters. */
  private static final int FLEXIBLE_RELEASE = 25;

  private final boolean flexible = Runtime.version().feature() >= FLEXIBLE_RELEASE;
  private final String name;
  private final boolean fromSource;

  MainMethod(MainClass mainClass) {
    name = mainClass.name();
    fromSource = mainClass.fromSource();
  }

  @Override
  public void run(Call call) {
    JvmClass type = load(call);
    JvmMethod main = select(type);
    JvmMethod constructor = main.isStatic() ? null : constructorOf(type);
    call.machine.scheduler.pause();
    call.proceed(
        started -> started.initialize(type, initialized -> invoke(call, main, constructor)));
  }

  private static void invoke(Call call, JvmMethod main, @Nullable JvmMethod constructor) {
    Native enter =
        ready -> {
          if (main.descriptor().equals(WITH_ARGUMENTS)) {
            ready.pushReference(ready.objectAt(0));
          }
          ready.invoke(main, Native.NOTHING);
        };
    if (constructor == null) {
      enter.run(call);
      return;
    }
    call.pushReference(call.raw.allocate(constructor.owner()));
    call.frame.duplicate(1, 0);
    call.invoke(constructor, enter);
  }

  private JvmClass load(Call call) {
    JvmClass type;
    try {
      type = call.machine.loaders.application.load(name);
    } catch (LinkageException e) {
      if (e.kind() != NoClassDefFoundError.class) {
        throw new LaunchException(
            "Error: LinkageError occurred while loading main class " + name + "\n\t" + describe(e));
      }
      String cause =
          e.detail().equals(name)
              ? ClassNotFoundException.class.getName() + ": " + name
              : describe(e);
      throw new LaunchException(
          "Error: Could not find or load main class " + name + "\nCaused by: " + cause);
    }
    try {
      call.machine.verification.check(type);
      type.link();
    } catch (LinkageException e) {
      throw new LaunchException(
          "Error: Unable to initialize main class " + name + "\nCaused by: " + describe(e));
    }
    return type;
  }

  private static String describe(LinkageException e) {
    boolean isName = e.kind() == NoClassDefFoundError.class;
    return e.kind().getName() + ": " + (isName ? e.detail().replace('.', '/') : e.detail());
  }

  private JvmMethod select(JvmClass type) {
    JvmMethod main = find(type, "main", WITH_ARGUMENTS);
    if (flexible && (main == null || Modifier.isPrivate(main.modifiers()))) {
      main = find(type, "main", "()V");
    }
    if (main == null || (flexible && Modifier.isPrivate(main.modifiers()))) {
      throw notFound();
    }
    if (flexible || (main.isStatic() && Modifier.isPublic(main.modifiers()))) {
      return main;
    }
    String notStatic = "error: 'main' method is not declared 'public static'";
    throw Modifier.isPublic(main.modifiers()) || fromSource
        ? failure(notStatic, "Error: Main method is not static in class " + name + ADVICE)
        : notFound();
  }

  private LaunchException notFound() {
    return failure(
        "error: can't find main(String[])"
            + (flexible ? " or main()" : "")
            + " method in class: "
            + name,
        "Error: Main method not found in class "
            + name
            + ADVICE
            + "\nor a JavaFX application class must extend javafx.application.Application");
  }

  private JvmMethod constructorOf(JvmClass type) {
    if (Modifier.isAbstract(type.modifiers())) {
      throw failure(
          "error: abstract class: " + name + " can not be instantiated",
          "Error: abstract class "
              + name
              + " can not be instantiated\nplease use a concrete class");
    }
    JvmMethod constructor = find(type, "<init>", "()V");
    if (constructor == null
        || constructor.owner() != type
        || Modifier.isPrivate(constructor.modifiers())) {
      throw failure(
          "error: can't find no argument constructor in class: " + name,
          "Error: no non-private zero argument constructor found in class "
              + name
              + "\nremove private from existing constructor or define as:\n   public "
              + name
              + "()");
    }
    return constructor;
  }

  private LaunchException failure(String ofSource, String ofClass) {
    return new LaunchException(fromSource ? ofSource : ofClass);
  }

  private static @Nullable JvmMethod find(JvmClass type, String method, String descriptor) {
    try {
      return type.method(method, descriptor);
    } catch (LinkageException e) {
      return null;
    }
  }
}
