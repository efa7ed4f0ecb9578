package io.jvmmemory.classes;

import java.util.List;
import java.util.Optional;

/** A class, interface or array class in the method area. */
public interface JvmClass {
  /** Returns the name, as {@link Class#getName} would. */
  String name();

  /** Returns the loader that defined this class; for an array class, that of its element class. */
  JvmClassLoader loader();

  /** Returns the access flags. */
  int modifiers();

  /** Returns the direct superclass; {@code java.lang.Object} has none. */
  Optional<JvmClass> superclass();

  /** Returns the direct superinterfaces in the order declared. */
  List<JvmClass> interfaces();

  /** Returns whether this is an interface. */
  boolean isInterface();

  /**
   * Returns whether an instance of this class may be cast to {@code other} (JVMS 6.5, checkcast).
   */
  boolean isSubtypeOf(JvmClass other);

  /** Returns the instance and static fields that this class itself declares, in order. */
  List<JvmField> declaredFields();

  /**
   * Returns the fields of an instance: inherited ones first, each class's in the order declared.
   */
  List<JvmField> instanceFields();

  /**
   * Returns the instance or static field of this name, declared here or inherited.
   *
   * @throws io.jvmmemory.error.LinkageException if there is none
   */
  JvmField field(String name);

  /** Returns the methods that this class itself declares, in order. */
  List<JvmMethod> declaredMethods();

  /**
   * Returns the method of this name and descriptor, declared here or inherited.
   *
   * @throws io.jvmmemory.error.LinkageException if there is none
   */
  JvmMethod method(String name, String descriptor);

  /**
   * Returns the size of an instance with its header and padding; for an array class, of an empty
   * one.
   */
  int instanceBytes();

  /** Returns whether this is an array class. */
  boolean isArray();

  /** Returns what the elements hold, if this is an array class. */
  Optional<ValueType> elementType();

  /** Returns the class of the elements, if this is an array of references. */
  Optional<JvmClass> componentClass();

  /** Returns the class of arrays of this class. This is not a safepoint. */
  JvmClass arrayClass();
}
