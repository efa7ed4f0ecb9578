package io.jvmmemory.interpreter;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.error.JvmStackOverflowException;
import io.jvmmemory.interpreter.jdk.Assertions;
import io.jvmmemory.interpreter.jdk.Environment;
import io.jvmmemory.interpreter.jdk.JavaBase;
import io.jvmmemory.interpreter.natives.NativeMethod;
import io.jvmmemory.interpreter.vm.Machine;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Says how a program runs, and starts it. A guest has no input and its output is dropped, unless it
 * is given streams.
 */
public final class Interpreter {
  private final Program program;
  private final Map<String, String> properties;
  private final Map<String, Boolean> assertionRules = new HashMap<>();
  private final Map<String, NativeMethod> natives = new HashMap<>();
  private List<String> arguments = List.of();
  private InputStream in = InputStream.nullInputStream();
  private OutputStream out = OutputStream.nullOutputStream();
  private OutputStream err = OutputStream.nullOutputStream();
  private long seed;
  private boolean assertions;
  private boolean systemAssertions;

  private Interpreter(Program program) {
    this.program = program;
    properties = new HashMap<>(program.properties());
  }

  /** Returns an interpreter for {@code program}. */
  public static Interpreter of(Program program) {
    return new Interpreter(requireNonNull(program));
  }

  /** Sets the arguments of the main method. */
  public Interpreter arguments(List<String> values) {
    arguments = List.copyOf(values);
    return this;
  }

  /** Sets a system property, as {@code -D} does. */
  public Interpreter property(String name, String value) {
    properties.put(requireNonNull(name), requireNonNull(value));
    return this;
  }

  /** Enables or disables the program's assertions, as {@code -ea} and {@code -da} do. */
  public Interpreter assertions(boolean enabled) {
    assertions = enabled;
    return this;
  }

  /**
   * Enables or disables the assertions of a class, or of a package and its subpackages if {@code
   * scope} ends in {@code ...}. The most specific scope decides.
   */
  public Interpreter assertions(String scope, boolean enabled) {
    assertionRules.put(requireNonNull(scope), enabled);
    return this;
  }

  /** Enables or disables the JDK's assertions, as {@code -esa} and {@code -dsa} do. */
  public Interpreter systemAssertions(boolean enabled) {
    systemAssertions = enabled;
    return this;
  }

  /** Sets what {@code System.in} reads. */
  public Interpreter in(InputStream stream) {
    in = requireNonNull(stream);
    return this;
  }

  /** Sets where {@code System.out} writes, in UTF-8. */
  public Interpreter out(OutputStream stream) {
    out = requireNonNull(stream);
    return this;
  }

  /** Sets where {@code System.err} writes, in UTF-8. */
  public Interpreter err(OutputStream stream) {
    err = requireNonNull(stream);
    return this;
  }

  /** Sets the seed that decides how threads interleave. The default is 0. */
  public Interpreter seed(long value) {
    seed = value;
    return this;
  }

  /**
   * Gives a body to the native methods with a name such as {@code com.example.Clock.now}, or with
   * its descriptor appended to one of them. For a method of the JDK it replaces any other body.
   *
   * @throws IllegalArgumentException if the name is not of that form
   */
  public Interpreter nativeMethod(String name, NativeMethod body) {
    if (!name.matches("[^/(]+\\.[^./(]+(\\(.*\\).+)?")) {
      throw new IllegalArgumentException(
          "A method's name is as in com.example.Clock.now or com.example.Clock.now()J, not "
              + name);
    }
    natives.put(name, requireNonNull(body));
    return this;
  }

  /**
   * Builds a runtime with the running JDK's classes, and returns the program on it, about to
   * initialize its main class. The interpreter can be used again.
   *
   * @param runtime has the flags and the collector, and is {@linkplain #prepare prepared} by this
   *     call. It must not be for a shared runtime.
   * @throws io.jvmmemory.error.ConfigurationException if the runtime cannot be built, or is too
   *     small for the JDK's first classes
   * @throws io.jvmmemory.interpreter.error.LaunchException if there is no main class or method
   */
  public Execution start(Jvm.Builder runtime) {
    Jvm jvm = prepare(runtime).build();
    try {
      return start(jvm);
    } catch (RuntimeException e) {
      jvm.close();
      throw e;
    }
  }

  /** Gives a builder what any guest needs of its runtime, and returns it. */
  public static Jvm.Builder prepare(Jvm.Builder runtime) {
    return runtime.bootClasses(JavaBase.bootClasses()).deferEnqueueing();
  }

  /**
   * As {@link #start(Jvm.Builder)}, on a runtime that the caller has built, perhaps to watch it
   * from its first allocation.
   *
   * @throws IllegalArgumentException unless it is new, and from a {@linkplain #prepare prepared}
   *     builder
   */
  public Execution start(Jvm jvm) {
    try {
      JavaBase.checkFresh(jvm);
      Machine machine = new Machine(jvm, program.classes(), seed);
      Map<String, NativeMethod> given = Map.copyOf(natives);
      machine.methods.add(
          (name, method) -> {
            NativeMethod body = given.getOrDefault(name + method.descriptor(), given.get(name));
            return body == null ? null : body::invoke;
          });
      machine.methods.add(new Assertions(assertionRules, assertions, systemAssertions));
      JavaBase.install(
          machine,
          new Environment(program.main(), arguments, Map.copyOf(properties), in, out, err));
      machine.scheduler.run(Long.MAX_VALUE);
      return new Execution(machine);
    } catch (JvmOutOfMemoryException e) {
      throw new ConfigurationException(
          "The flags leave too little memory for the JDK's first classes (" + e.getMessage() + ")");
    } catch (JvmStackOverflowException e) {
      throw new ConfigurationException("The stack is too small for the JDK's first classes");
    }
  }
}
