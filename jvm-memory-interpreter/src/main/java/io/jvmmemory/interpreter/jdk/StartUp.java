package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.interpreter.vm.Wait;
import io.jvmmemory.thread.Handle;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host's half of the guest's {@code Launcher}. */
final class StartUp implements Library {
  private static final String LAUNCHER = Machine.GUEST_PACKAGE + "Launcher.";
  private static final int SYSTEM_BOOTED = 4;

  /** The classes whose instances the machine makes without asking whether they are initialized. */
  private static final List<String> FIRST_CLASSES =
      List.of("java.lang.String", "java.lang.Class", "java.lang.Thread", "java.lang.Throwable");

  private final Environment environment;

  StartUp(Environment environment) {
    this.environment = environment;
  }

  /** The body of the main thread. */
  void begin(Call call) {
    initializeAll(call, FIRST_CLASSES.iterator());
  }

  private void initializeAll(Call call, Iterator<String> classes) {
    if (classes.hasNext()) {
      call.initialize(call.machine.bootClass(classes.next()), next -> initializeAll(next, classes));
      return;
    }
    call.machine.throwables.preallocate(call.thread);
    GuestArrays.pushStrings(call, SystemProperties.pairs(environment.properties()));
    GuestArrays.pushStrings(call, environment.arguments());
    call.invoke(
        call.machine.method(LAUNCHER + "launch", "([Ljava/lang/String;[Ljava/lang/String;)V"),
        Native.NOTHING);
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    if (method.name().equals("registerNatives") && method.owner().loader().parent().isEmpty()) {
      return Native.NOTHING;
    }
    return switch (name) {
      case LAUNCHER + "installJavaLangAccess" ->
          forward("java.lang.System.setJavaLangAccess", "()V");
      case LAUNCHER + "newSystemGroup" -> StartUp::newSystemGroup;
      case LAUNCHER + "attachMainThread" -> StartUp::attachMainThread;
      case LAUNCHER + "setProperties" ->
          call -> {
            setStatic(call, "java.lang.System.props", 0);
            setStatic(call, "java.lang.System.lineSeparator", 1);
          };
      case LAUNCHER + "saveProperties" ->
          forward("jdk.internal.misc.VM.saveProperties", "(Ljava/util/Map;)V");
      case LAUNCHER + "finishStartUp" -> StartUp::finish;
      case LAUNCHER + "invokeMain" -> new MainMethod(environment.mainClass());
      case LAUNCHER + "awaitOtherThreads" -> StartUp::awaitOtherThreads;
      case LAUNCHER + "runShutdownHooks" -> StartUp::runShutdownHooks;
      case LAUNCHER + "halt" -> call -> call.machine.scheduler.halt(call.intAt(0));
      default -> null;
    };
  }

  /** Returns a body that passes its arguments, which are references, on to a static method. */
  static Native forward(String name, String descriptor) {
    return call -> {
      JvmMethod target = call.machine.method(name, descriptor);
      for (int slot = 0; slot < target.argumentSlots(); slot++) {
        call.pushReference(call.nullableAt(slot));
      }
      call.invoke(target, Native.NOTHING);
    };
  }

  /** Stores a reference argument in a static field, final or not. */
  static void setStatic(Call call, String name, int slot) {
    JvmField field = call.machine.field(name);
    call.raw.setReference(call.raw.mirror(field.owner()), field, call.nullableAt(slot));
  }

  private static void newSystemGroup(Call call) {
    JvmClass type = call.machine.bootClass("java.lang.ThreadGroup");
    call.initialize(
        type,
        ready -> {
          ready.pushReference(ready.raw.allocate(type));
          ready.frame.duplicate(1, 0);
          ready.invoke(type.method("<init>", "()V"), Native.NOTHING);
        });
  }

  /** The constructor copies from the current thread, so the object must be that before it runs. */
  private static void attachMainThread(Call call) {
    Machine machine = call.machine;
    JvmClass type = machine.bootClass("java.lang.Thread");
    Handle object = call.keep(call.raw.allocate(type));
    machine.threadObjects.attach(call.thread, object.raw());
    boolean groupsListThreads = !machine.threadObjects.hasHolder();
    if (groupsListThreads) {
      object.setInt(type.field("priority"), Thread.NORM_PRIORITY);
    }
    call.pushReference(object.raw());
    call.pushReference(call.objectAt(0));
    call.pushReference(call.objectAt(1));
    call.invoke(
        type.method("<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"),
        constructed -> {
          machine.threadObjects.started(call.thread);
          if (groupsListThreads) {
            call.pushReference(call.objectAt(0));
            call.pushReference(object.raw());
            call.invoke(
                machine.method("java.lang.ThreadGroup.add", "(Ljava/lang/Thread;)V"),
                Native.NOTHING);
          }
        });
  }

  private static void finish(Call call) {
    JvmField level = call.machine.field("jdk.internal.misc.VM.initLevel");
    call.raw.setInt(call.raw.mirror(level.owner()), level, SYSTEM_BOOTED);
    keepInitialStream(call, "in", "initialIn");
    keepInitialStream(call, "err", "initialErr");
    ReferenceNatives.startHandler(call, 0);
  }

  /** Later JDKs keep the first streams for their own warnings and input. */
  private static void keepInitialStream(Call call, String stream, String copy) {
    JvmClass system = call.machine.bootClass("java.lang.System");
    if (call.machine.hasField(system.name(), copy)) {
      long statics = call.raw.mirror(system);
      call.raw.setReference(
          statics, system.field(copy), call.raw.getReference(statics, system.field(stream)));
    }
  }

  private static void awaitOtherThreads(Call call) {
    if (call.machine.scheduler.hasUserThreadBesides(call.thread)) {
      call.machine.scheduler.block(call.thread, Wait.forever(Wait.Reason.OTHER_THREADS));
      call.proceed(StartUp::awaitOtherThreads);
    }
  }

  /** There are no hooks unless something has loaded the class that keeps them. */
  private static void runShutdownHooks(Call call) {
    if (call.machine.loaders.boot.findLoaded("java.lang.Shutdown").isPresent()) {
      forward("java.lang.Shutdown.shutdown", "()V").run(call);
    }
  }
}
