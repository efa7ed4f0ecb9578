package io.jvmmemory.interpreter.vm;

import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.RawAccess;
import org.jspecify.annotations.Nullable;

/**
 * Ties the method area's loaders to {@code ClassLoader} objects. The boot and application loaders
 * find classes by themselves. Any other is the guest's own, and is asked by a call (JVMS 5.3.2).
 */
public final class Loaders {
  public final JvmClassLoader boot;
  public final JvmClassLoader application;
  public final ClassSource classPath;
  private final Machine machine;

  Loaders(Machine machine, ClassSource source) {
    this.machine = machine;
    MethodArea area = machine.jvm.methodArea();
    boot = area.bootLoader();
    classPath = source;
    application = area.newPermanentLoader("app", boot, source);
  }

  /** Returns the object of a loader, which for the boot loader is null. */
  public long objectOf(GuestThread thread, JvmClassLoader loader) {
    if (loader == boot) {
      return RawAccess.NULL;
    }
    try (HandleScope scope = thread.model.openScope()) {
      return scope.loaderObject(loader).raw();
    }
  }

  /** Returns the loader of an object or of null. This is a safepoint when it is first asked for. */
  public JvmClassLoader loaderOf(Call call, long object) {
    JvmClassLoader known = object == RawAccess.NULL ? boot : call.raw.boundLoader(object);
    if (object == RawAccess.NULL || known != boot) {
      return known;
    }
    Handle kept = call.keep(object);
    JvmClassLoader parent =
        loaderOf(
            call, call.raw.getReference(object, machine.field("java.lang.ClassLoader.parent")));
    Handle id = kept.get(machine.field("java.lang.ClassLoader.nameAndId"));
    String name = id == null ? kept.type().name() : id.readString();
    // From here on the object alone decides how long the loader lives.
    try (JvmClassLoader loader = machine.jvm.methodArea().newLoader(name, parent)) {
      call.raw.bindLoader(loader, kept.raw());
      return loader;
    }
  }

  /** Returns what HotSpot's messages call a loader. */
  public String describe(JvmClassLoader loader) {
    return loader == boot ? "'bootstrap'" : loader == application ? "'app'" : loader.name();
  }

  /** Returns a task that has the guest's own loader find a class, or null if none is needed. */
  @Nullable Native taskToLoad(JvmClassLoader loader, String name) {
    if (loader == boot || loader == application) {
      return null;
    }
    String element = elementName(name);
    if (element == null || loader.findLoaded(element).isPresent()) {
      return null;
    }
    return call ->
        askGuest(call, loader, element, Native.NOTHING, failed -> notFound(failed, element));
  }

  /** Returns the name of the class that an array class is made of, or null if that is primitive. */
  public static @Nullable String elementName(String name) {
    if (!name.startsWith("[")) {
      return name;
    }
    int start = name.lastIndexOf('[') + 2;
    return name.endsWith(";") && start < name.length()
        ? name.substring(start, name.length() - 1)
        : null;
  }

  /** Calls {@code loadClass}, and records the loader as initiating what that returns. */
  public void askGuest(
      Call call, JvmClassLoader loader, String name, Native then, @Nullable Native onThrow) {
    JvmMethod loadClass =
        machine.method("java.lang.ClassLoader.loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
    call.pushReference(objectOf(call.thread, loader));
    call.pushString(name);
    call.invokeVirtual(
        loadClass,
        loaded -> {
          long mirror = loaded.frame.peekReference(0);
          JvmClass type = mirror == RawAccess.NULL ? null : loaded.raw.mirroredClass(mirror);
          if (type == null || type.isHidden() || !type.name().equals(name)) {
            throw new LinkageException(NoClassDefFoundError.class, name);
          }
          loader.initiate(type);
          loaded.frame.drop(1);
          then.run(loaded);
        },
        onThrow);
  }

  private void notFound(Call call, String name) {
    JvmClass missing = machine.bootClass(ClassNotFoundException.class.getName());
    if (call.raw.typeOf(call.frame.peekReference(0)).isSubtypeOf(missing)) {
      machine.throwables.wrapTop(call, NoClassDefFoundError.class, name.replace('.', '/'));
    }
    call.raise(call.frame.popReference());
  }
}
