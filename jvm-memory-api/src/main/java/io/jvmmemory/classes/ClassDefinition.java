package io.jvmmemory.classes;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * Describes a class in code, for {@link MethodArea#define}. Each setter returns this definition.
 */
public final class ClassDefinition {
  /**
   * A field to define.
   *
   * @param modifiers the access flags
   * @param name the field's name
   * @param descriptor its type, such as {@code J} or {@code LNode;}
   */
  public record Field(int modifiers, String name, String descriptor) {
    /** Refuses null. */
    public Field {
      requireNonNull(name, "name");
      requireNonNull(descriptor, "descriptor");
    }
  }

  /**
   * A method to define.
   *
   * @param modifiers the access flags
   * @param name the method's name
   * @param descriptor its parameters and result, such as {@code (IJ)V}
   * @param maxLocals the local variable slots of a frame, the arguments included
   * @param maxStack the operand slots of a frame
   * @param exceptionHandlers the exception table
   */
  public record Method(
      int modifiers,
      String name,
      String descriptor,
      int maxLocals,
      int maxStack,
      List<ExceptionHandler> exceptionHandlers) {
    /** Refuses null, and copies the exception table. */
    public Method {
      requireNonNull(name, "name");
      requireNonNull(descriptor, "descriptor");
      exceptionHandlers = List.copyOf(exceptionHandlers);
    }

    /** Describes a method that catches nothing. */
    public Method(int modifiers, String name, String descriptor, int maxLocals, int maxStack) {
      this(modifiers, name, descriptor, maxLocals, maxStack, List.of());
    }
  }

  private final String name;
  private int modifiers = Modifier.PUBLIC;
  private String superclass = "java.lang.Object";
  private final List<String> interfaces = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>();
  private final List<Method> methods = new ArrayList<>();

  private ClassDefinition(String name) {
    this.name = requireNonNull(name);
  }

  /** Starts a public class that extends {@code java.lang.Object}. */
  public static ClassDefinition named(String name) {
    return new ClassDefinition(name);
  }

  /** Starts a public interface. */
  public static ClassDefinition interfaceNamed(String name) {
    return named(name).modifiers(Modifier.PUBLIC | Modifier.INTERFACE | Modifier.ABSTRACT);
  }

  /** Replaces the access flags. */
  public ClassDefinition modifiers(int modifiers) {
    this.modifiers = modifiers;
    return this;
  }

  /** Returns the access flags. */
  public int modifiers() {
    return modifiers;
  }

  /** Names the direct superclass. */
  public ClassDefinition extending(String superclass) {
    this.superclass = requireNonNull(superclass);
    return this;
  }

  /** Adds direct superinterfaces. */
  public ClassDefinition implementing(String... interfaces) {
    this.interfaces.addAll(List.of(interfaces));
    return this;
  }

  /** Adds a public instance field. */
  public ClassDefinition field(String name, String descriptor) {
    return field(new Field(Modifier.PUBLIC, name, descriptor));
  }

  /** Adds a field with any modifiers. */
  public ClassDefinition field(Field field) {
    fields.add(requireNonNull(field));
    return this;
  }

  /** Adds a public static field. */
  public ClassDefinition staticField(String name, String descriptor) {
    return field(new Field(Modifier.PUBLIC | Modifier.STATIC, name, descriptor));
  }

  /** Adds a public instance method, whose receiver is local 0. */
  public ClassDefinition method(String name, String descriptor, int maxLocals, int maxStack) {
    return method(new Method(Modifier.PUBLIC, name, descriptor, maxLocals, maxStack));
  }

  /** Adds a method with any modifiers. */
  public ClassDefinition method(Method method) {
    methods.add(requireNonNull(method));
    return this;
  }

  /** Adds a public static method. */
  public ClassDefinition staticMethod(String name, String descriptor, int maxLocals, int maxStack) {
    return method(
        new Method(Modifier.PUBLIC | Modifier.STATIC, name, descriptor, maxLocals, maxStack));
  }

  /** Adds a public static native method. */
  public ClassDefinition nativeMethod(String name, String descriptor) {
    return method(
        new Method(Modifier.PUBLIC | Modifier.STATIC | Modifier.NATIVE, name, descriptor, 0, 0));
  }

  /** Adds a public abstract method. */
  public ClassDefinition abstractMethod(String name, String descriptor) {
    return method(new Method(Modifier.PUBLIC | Modifier.ABSTRACT, name, descriptor, 0, 0));
  }

  /**
   * Appends an entry to the exception table of the method that was added last.
   *
   * @throws IllegalStateException if there is no method yet
   */
  public ClassDefinition catching(ExceptionHandler handler) {
    requireNonNull(handler);
    if (methods.isEmpty()) {
      throw new IllegalStateException("Add a method to " + name + " before its exception handlers");
    }
    Method last = methods.remove(methods.size() - 1);
    List<ExceptionHandler> handlers = new ArrayList<>(last.exceptionHandlers());
    handlers.add(handler);
    return method(
        new Method(
            last.modifiers(),
            last.name(),
            last.descriptor(),
            last.maxLocals(),
            last.maxStack(),
            handlers));
  }

  /** Returns the name of the class. */
  public String name() {
    return name;
  }

  /** Returns the name of the direct superclass. */
  public String superclass() {
    return superclass;
  }

  /** Returns the names of the direct superinterfaces. */
  public List<String> interfaces() {
    return List.copyOf(interfaces);
  }

  /** Returns the fields added so far. */
  public List<Field> fields() {
    return List.copyOf(fields);
  }

  /** Returns the methods added so far. */
  public List<Method> methods() {
    return List.copyOf(methods);
  }
}
