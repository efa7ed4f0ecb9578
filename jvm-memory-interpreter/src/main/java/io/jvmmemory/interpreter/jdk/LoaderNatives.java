package io.jvmmemory.interpreter.jdk;

import static io.jvmmemory.interpreter.jdk.ClassAttributes.nameOf;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Loaders;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import io.smallrye.classfile.ClassFile;
import io.smallrye.classfile.ClassModel;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finding and defining classes. */
final class LoaderNatives implements Library {
  private static final String APPLICATION_LOADER = Machine.GUEST_PACKAGE + "ApplicationLoader.";

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case APPLICATION_LOADER + "bind" ->
          call -> call.raw.bindLoader(call.machine.loaders.application, call.objectAt(0));
      case APPLICATION_LOADER + "load" -> call -> findClass(call, call.machine.loaders.application);
      case "java.lang.ClassLoader.getSystemClassLoader",
          "jdk.internal.loader.ClassLoaders.appClassLoader" ->
          call -> {
            JvmField instance = call.machine.field(APPLICATION_LOADER + "INSTANCE");
            call.pushReference(call.raw.getReference(call.raw.mirror(instance.owner()), instance));
          };
      // The JDK's own boot and platform loaders are made when first asked for, and hold no classes.
      case "jdk.internal.loader.URLClassPath.<init>" ->
          method.descriptor().equals("(Ljava/lang/String;Z)V") ? Native.NOTHING : null;
      case "java.lang.ClassLoader.getParent" -> LoaderNatives::parent;

      case "java.lang.ClassLoader.findBootstrapClass" ->
          call -> findClass(call, call.machine.loaders.boot);
      case "java.lang.ClassLoader.findLoadedClass0" ->
          call -> {
            JvmClassLoader loader = call.machine.loaders.loaderOf(call, call.objectAt(0));
            call.pushClass(loader.findLoaded(call.stringAt(1)).orElse(null));
          };
      case "java.lang.ClassLoader.defineClass1" -> LoaderNatives::define;
      case "java.lang.Class.forName0" -> LoaderNatives::forName;
      // A guest loads no native libraries, and has no security manager to use a domain.
      case "jdk.internal.loader.NativeLibraries.jniNativeLibraries",
          "jdk.internal.loader.NativeLibraries.newInstance" ->
          Native.returningNull();
      case "jdk.internal.loader.NativeLibraries.<clinit>" -> Native.NOTHING;
      default -> null;
    };
  }

  /** Only {@code forName} finds array classes. */
  private static void findClass(Call call, JvmClassLoader loader) {
    String name = call.stringAt(0);
    call.pushClass(name.startsWith("[") ? null : tryLoad(loader, name));
  }

  private static void parent(Call call) {
    if (call.raw.boundLoader(call.objectAt(0)) == call.machine.loaders.application) {
      StartUp.forward(
              "jdk.internal.loader.ClassLoaders.platformClassLoader", "()Ljava/lang/ClassLoader;")
          .run(call);
    } else {
      call.pushReference(
          call.raw.getReference(
              call.objectAt(0), call.machine.field("java.lang.ClassLoader.parent")));
    }
  }

  /** Returns null if there is no class of this name, but throws if one cannot be loaded. */
  private static @Nullable JvmClass tryLoad(JvmClassLoader loader, String name) {
    try {
      return name.indexOf('/') >= 0 ? null : loader.load(name);
    } catch (LinkageException e) {
      if (e.kind() == NoClassDefFoundError.class
          && (e.detail().equals(name) || e.detail().equals(Loaders.elementName(name)))) {
        return null;
      }
      throw e;
    }
  }

  private static void forName(Call call) {
    Loaders loaders = call.machine.loaders;
    String name = call.stringAt(0);
    String element = Loaders.elementName(name);
    JvmClassLoader loader = loaders.loaderOf(call, call.nullableAt(2));
    Native finish =
        found -> {
          JvmClass type = tryLoad(loader, name);
          if (type == null) {
            throw new GuestException(ClassNotFoundException.class, name);
          }
          found.pushClass(type);
          if (found.booleanAt(1)) {
            found.initialize(type, Native.NOTHING);
          }
        };
    if (element == null || loader == loaders.boot || loader.findLoaded(element).isPresent()) {
      finish.run(call);
    } else {
      loaders.askGuest(call, loader, element, finish, null);
    }
  }

  private static void define(Call call) {
    int offset = call.intAt(3);
    int length = call.intAt(4);
    if (offset < 0 || length < 0 || length > call.raw.length(call.objectAt(2)) - offset) {
      throw new GuestException(ArrayIndexOutOfBoundsException.class, null);
    }
    byte[] classFile = GuestArrays.read(call.raw, call.objectAt(2), offset, length);
    JvmClassLoader loader = call.machine.loaders.loaderOf(call, call.nullableAt(0));
    String expected = call.nullableAt(1) == RawAccess.NULL ? null : call.stringAt(1);
    Descriptors.load(
        call,
        loader,
        supertypeNames(classFile, expected),
        loaded -> {
          if (expected != null) {
            loader.findLoaded(expected).ifPresent(known -> refuseDuplicate(call, loader, known));
          }
          call.pushClass(loader.define(classFile));
        });
  }

  private static void refuseDuplicate(Call call, JvmClassLoader loader, JvmClass known) {
    Loaders loaders = call.machine.loaders;
    String kind =
        known.isInterface()
            ? "interface"
            : Modifier.isAbstract(known.modifiers()) ? "abstract class" : "class";
    throw new GuestException(
        LinkageError.class,
        ("loader %1$s attempted duplicate %2$s definition for %3$s."
                + " (%3$s is in unnamed module of loader %4$s, parent loader %5$s)")
            .formatted(
                loaders.describe(loader),
                kind,
                known,
                loaders.describe(known.loader()),
                loaders.describe(known.loader().parent().orElse(loaders.boot))));
  }

  /** Returns the classes that the guest's loader must find first, and checks the class's name. */
  private static List<String> supertypeNames(byte[] classFile, @Nullable String expected) {
    List<String> names = new ArrayList<>();
    try {
      ClassModel model = ClassFile.of().parse(classFile);
      String actual = nameOf(model.thisClass());
      if (expected != null && !expected.equals(actual)) {
        throw new GuestException(
            NoClassDefFoundError.class,
            expected.replace('.', '/') + " (wrong name: " + actual.replace('.', '/') + ")");
      }
      model.superclass().ifPresent(superclass -> names.add(nameOf(superclass)));
      model.interfaces().forEach(each -> names.add(nameOf(each)));
      return names;
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      // The method area says what is wrong with the file.
      return List.of();
    }
  }
}
