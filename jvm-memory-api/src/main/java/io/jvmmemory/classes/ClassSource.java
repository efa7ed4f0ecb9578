package io.jvmmemory.classes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a loader finds class files. A source holds nothing of any runtime, so many may share one.
 * The jars of the built-in sources stay open until the source is unreachable.
 */
@FunctionalInterface
public interface ClassSource {
  /** The size of the largest class file that can be loaded. */
  int MAX_CLASS_FILE_BYTES = 64 << 20;

  /** Returns the class file for a name such as {@code java.util.Map$Entry}, if there is one. */
  Optional<byte[]> find(String className) throws IOException;

  /**
   * Returns the classes beneath a directory.
   *
   * @throws IOException if it is not a directory
   */
  static ClassSource directory(Path root) throws IOException {
    return ClassSources.directory(root);
  }

  /**
   * Returns the classes of a jar. A multi-release jar is seen as the running JDK would see it.
   *
   * @throws IOException if it cannot be read as a jar
   */
  static ClassSource jar(Path file) throws IOException {
    return ClassSources.jar(ClassSources.open(file));
  }

  /**
   * Returns the classes of a path as {@code java -cp} takes it: directories, jars with their
   * manifests' {@code Class-Path}, and {@code dir/*}. The first that has a class wins.
   *
   * @throws IOException if an entry is missing or unreadable
   */
  static ClassSource classPath(String path) throws IOException {
    return ClassSources.classPath(path);
  }

  /** Returns the classes of the running JDK: those of {@code java.base} and its other modules. */
  static ClassSource runningJdk() {
    return ClassSources.runningJdk();
  }
}
