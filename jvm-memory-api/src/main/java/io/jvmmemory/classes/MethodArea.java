package io.jvmmemory.classes;

import java.util.List;

/**
 * The classes of one runtime. It starts with a small synthetic set of boot classes, among them
 * {@code java.lang.Object}, {@code java.lang.Class} and {@code java.lang.String}.
 */
public interface MethodArea {
  /**
   * Defines a class, lays out its fields as HotSpot 17 does, and allocates the mirror that holds
   * its statics. This is a safepoint. On failure the method area is unchanged.
   *
   * @throws io.jvmmemory.error.LinkageException if the name is taken, a supertype is missing or
   *     unsuitable, or a name or descriptor is malformed
   */
  JvmClass define(ClassDefinition definition);

  /**
   * Returns the class of this name. Array classes, such as {@code [I}, are created on demand.
   *
   * @throws io.jvmmemory.error.LinkageException if there is none
   */
  JvmClass load(String name);

  /** Returns the classes loaded so far, oldest first. */
  List<JvmClass> classes();
}
