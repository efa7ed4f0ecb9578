package io.jvmmemory.classes;

import java.util.List;
import java.util.Optional;

/**
 * A class, interface or array class in the method area.
 *
 * <p>Only the runtime implements this interface, and it accepts no other implementation.
 */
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

  /** Returns whether this class was {@linkplain JvmClassLoader#defineHidden defined as hidden}. */
  boolean isHidden();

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
   * @throws IllegalArgumentException if one class declares several
   */
  JvmField field(String name);

  /**
   * Returns the field of this name and descriptor, which a class file may need to tell two apart.
   */
  JvmField field(String name, String descriptor);

  /** Returns the methods that this class itself declares, in order. */
  List<JvmMethod> declaredMethods();

  /**
   * Returns the method of this name and descriptor, declared here or inherited.
   *
   * @throws io.jvmmemory.error.LinkageException if there is none
   */
  JvmMethod method(String name, String descriptor);

  /**
   * Returns a native method of this class that no lookup finds. It gives a frame to what an engine
   * implements itself: an intrinsic, or a call site.
   *
   * @throws io.jvmmemory.error.LinkageException if the name or descriptor is malformed
   */
  JvmMethod newNativeStub(String name, String descriptor, boolean isStatic);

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

  /** Returns what is kept of the class file, if this class came from one. */
  Optional<ClassFile> classFile();

  /** Returns the run-time constant pool. */
  RuntimeConstantPool constantPool();

  /** Returns the host of this class's nest (JVMS 5.4.4), which may load it and be a safepoint. */
  JvmClass nestHost();

  /**
   * Returns the state. An engine drives it on with {@link io.jvmmemory.thread.ClassInitialization}.
   */
  ClassState state();

  /**
   * Links this class after its supertypes (JVMS 5.4). Bytecode is not verified. This is a
   * safepoint, unless it is linked.
   *
   * @throws io.jvmmemory.error.LinkageException if a method and one that it overrides mean
   *     different classes by one name
   */
  void link();

  /** Returns the supertypes that are initialized before this class, in order (JVMS 5.5, step 7). */
  List<JvmClass> supertypesToInitialize();

  /** Returns this class's own {@code <clinit>} method. */
  Optional<JvmMethod> initializer();

  /**
   * Returns the method that {@code invokevirtual} of {@code resolved} runs on an instance of this
   * class (JVMS 5.4.6). The answer is cached, and this is not a safepoint.
   *
   * @throws io.jvmmemory.error.LinkageException if {@code resolved} is static or of no supertype,
   *     if there is no implementation, or if default methods conflict
   */
  JvmMethod selectVirtual(JvmMethod resolved);

  /**
   * As {@link #selectVirtual}, for {@code invokeinterface}, which runs only public and private
   * methods.
   */
  JvmMethod selectInterface(JvmMethod resolved);
}
