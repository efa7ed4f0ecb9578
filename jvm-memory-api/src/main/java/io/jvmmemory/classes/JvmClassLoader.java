package io.jvmmemory.classes;

import java.util.List;
import java.util.Optional;

/**
 * A class loader: a namespace of its own, which asks its parent first (JVMS 5.3).
 *
 * <p>The embedder holds a loader from its creation until {@link #close}. After that a full
 * collection unloads it with all its classes, once no instance, mirror, frame, child loader or
 * reference to its {@linkplain io.jvmmemory.thread.HandleScope#loaderObject object} is left. A
 * {@link JvmClass} in the host holds nothing, and throws {@link
 * io.jvmmemory.error.StaleReferenceException} if it is used in the model after that.
 *
 * <p>Only the runtime implements this interface, and it accepts no other implementation.
 */
public interface JvmClassLoader extends AutoCloseable {
  /** Returns the name, which is only for people. */
  String name();

  /** Returns the loader that this one asks first; the boot loader has none. */
  Optional<JvmClassLoader> parent();

  /**
   * Defines a class, lays out its fields as HotSpot 17 does, and allocates the mirror that holds
   * its statics. This is a safepoint. On failure nothing is left of the class, but supertypes that
   * were loaded for it stay, as in the JVM.
   *
   * @throws io.jvmmemory.error.LinkageException if the name is taken, a supertype is missing or
   *     unsuitable, or a name or descriptor is malformed
   * @throws io.jvmmemory.error.JvmOutOfMemoryException if full collections leave no room for its
   *     metadata or statics
   */
  JvmClass define(ClassDefinition definition);

  /**
   * Defines a class from a class file, as {@link #define(ClassDefinition)} does.
   *
   * @throws io.jvmmemory.error.LinkageException also if the file is malformed or of an unsupported
   *     version
   */
  JvmClass define(byte[] classFile);

  /**
   * Defines a hidden class in the nest of {@code nestmate}, as is done for a lambda. No loader
   * knows it by name, so any number may share one. It is unloaded with this loader.
   *
   * @throws IllegalArgumentException if {@code nestmate} is an array class or has another loader
   */
  JvmClass defineHidden(byte[] classFile, JvmClass nestmate);

  /**
   * Returns the class that this loader knows by this name, loading it if need be, which is then a
   * safepoint. Array classes, such as {@code [I}, are created on demand.
   *
   * @throws io.jvmmemory.error.LinkageException if there is none
   */
  JvmClass load(String name);

  /**
   * Returns the class or interface that this loader has defined or initiated under this name. It
   * loads nothing, and does not ask the parent.
   */
  Optional<JvmClass> findLoaded(String name);

  /**
   * Makes this an initiating loader of another's class (JVMS 5.3.2), for an engine whose loaders
   * delegate as they like. The class then lives as long as this loader. This is a safepoint.
   *
   * @throws io.jvmmemory.error.LinkageException if this loader knows another class by that name
   * @throws IllegalArgumentException if it is an array class or hidden
   */
  void initiate(JvmClass type);

  /** Returns the classes and interfaces that this loader has defined, oldest first. */
  List<JvmClass> classes();

  /** Returns whether a collection has unloaded this loader. */
  boolean isUnloaded();

  /** Gives up the embedder's hold. Closing twice, or closing a permanent loader, does nothing. */
  @Override
  void close();
}
