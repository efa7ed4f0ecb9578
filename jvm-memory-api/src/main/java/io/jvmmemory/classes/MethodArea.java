package io.jvmmemory.classes;

import java.util.List;

/**
 * The classes of one runtime, and their loaders. The boot loader has a small synthetic set of
 * classes, among them {@code java.lang.Object}, {@code java.lang.Class}, {@code java.lang.String}
 * and those of {@code java.lang.ref}, unless it is given {@linkplain
 * io.jvmmemory.Jvm.Builder#bootClasses others}.
 */
public interface MethodArea {
  /** Returns the root of all loaders, which is never unloaded. */
  JvmClassLoader bootLoader();

  /**
   * Creates a loader that has only the classes of {@code parent} and those that it is told to
   * define.
   */
  JvmClassLoader newLoader(String name, JvmClassLoader parent);

  /** Creates a loader that looks in {@code source} for the classes that {@code parent} lacks. */
  JvmClassLoader newLoader(String name, JvmClassLoader parent, ClassSource source);

  /**
   * Creates a loader that is never unloaded, like the JVM's application loader. Its classes'
   * instances are quicker to trace, since they need not keep it alive.
   *
   * @throws IllegalArgumentException if {@code parent} can be unloaded
   */
  JvmClassLoader newPermanentLoader(String name, JvmClassLoader parent, ClassSource source);

  /** Returns the loaders that have not been unloaded, oldest first. */
  List<JvmClassLoader> loaders();

  /** Has the boot loader {@linkplain JvmClassLoader#define define} a class. */
  default JvmClass define(ClassDefinition definition) {
    return bootLoader().define(definition);
  }

  /** Has the boot loader {@linkplain JvmClassLoader#load load} a class. */
  default JvmClass load(String name) {
    return bootLoader().load(name);
  }

  /** Returns the classes of all loaders, array classes included, oldest first. */
  List<JvmClass> classes();
}
