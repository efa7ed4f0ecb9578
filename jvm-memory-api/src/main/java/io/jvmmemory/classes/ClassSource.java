package io.jvmmemory.classes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
   * Returns the resources with a name such as {@code META-INF/MANIFEST.MF}, in order. No name leads
   * out of a directory. Unless this is overridden, the class files are the only resources.
   */
  default List<Resource> resources(String name) throws IOException {
    return Resources.classFile(this, name);
  }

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

  /**
   * Returns the directories and jars of a {@linkplain #classPath class path} in order, each with
   * its classes. As {@code java} does, it passes over those that are missing or unreadable.
   */
  static Map<Path, ClassSource> classPathEntries(String path) {
    return ClassSources.entries(path, new ArrayList<>());
  }

  /** Returns the classes of several sources. The first that has a class wins. */
  static ClassSource firstOf(List<ClassSource> sources) {
    return ClassSources.firstOf(List.copyOf(sources));
  }

  /** Returns the classes of the running JDK: those of {@code java.base} and its other modules. */
  static ClassSource runningJdk() {
    return ClassSources.runningJdk();
  }
}
