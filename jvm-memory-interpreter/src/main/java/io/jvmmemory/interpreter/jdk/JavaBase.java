package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.interpreter.handles.InvokeLibrary;
import io.jvmmemory.interpreter.vm.Machine;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** Puts the running JDK's class library on a machine. */
public final class JavaBase {
  private JavaBase() {}

  /** Returns the JDK's classes, and the interpreter's own that run in the guest. */
  public static ClassSource bootClasses() {
    ClassSource jdk = ClassSource.runningJdk();
    return name -> {
      if (!name.startsWith(Machine.GUEST_PACKAGE)) {
        return jdk.find(name);
      }
      try (InputStream file =
          JavaBase.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
        return file == null ? Optional.empty() : Optional.of(file.readAllBytes());
      }
    };
  }

  /** Refuses a runtime that lacks the {@link #bootClasses}, or has had a guest. */
  public static void checkFresh(Jvm jvm) {
    String launcher = Machine.GUEST_PACKAGE + "Launcher";
    if (jvm.methodArea().bootLoader().findLoaded(launcher).isPresent()) {
      throw new IllegalArgumentException("A runtime can run only one program, once");
    }
    try {
      jvm.methodArea().load(launcher);
    } catch (LinkageException e) {
      throw new IllegalArgumentException("The runtime's builder needs Interpreter.prepare", e);
    }
  }

  /** Adds the libraries, and starts the main thread. It pauses on entering the main class. */
  public static void install(Machine machine, Environment environment) {
    StartUp startUp = new StartUp(environment);
    ClassAttributes attributes = new ClassAttributes();
    Cells cells = new Cells(machine.jvm.directMemory());
    List.of(
            startUp,
            new ObjectNatives(),
            new StringNatives(),
            new MathNatives(),
            new SystemNatives(),
            new StreamNatives(environment),
            new ClassNatives(),
            new DeclarationNatives(attributes),
            new MemberNatives(attributes),
            new InvocationNatives(),
            new FieldAccessorNatives(),
            new ArrayNatives(),
            new ProxyNatives(attributes),
            new ModuleNatives(),
            new ResourceNatives(),
            new LocaleNatives(),
            new ChecksumNatives(),
            new CompressionNatives(),
            new FileNatives(environment),
            new SerializationNatives(),
            new LoaderNatives(),
            new ThrowableNatives(),
            new ThreadNatives(environment),
            new StackNatives(),
            new ReferenceNatives(machine),
            new InvokeLibrary(machine),
            new UnsafeNatives(cells),
            new MemoryNatives(cells),
            new Isolation())
        .forEach(machine.methods::add);
    machine.startThread("main", startUp::begin);
  }
}
