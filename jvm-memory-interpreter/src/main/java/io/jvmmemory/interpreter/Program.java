package io.jvmmemory.interpreter;

import io.jvmmemory.classes.ClassSource;
import java.io.IOException;

/** Classes with a main class among them. A program holds nothing of a run, so it can run again. */
public final class Program {
  private final ClassSource classes;
  private final String mainClass;

  private Program(ClassSource classes, String mainClass) {
    this.classes = classes;
    this.mainClass = mainClass;
  }

  /**
   * Returns what {@code java -cp classPath mainClass} runs.
   *
   * @throws IOException if an entry of the path is missing or unreadable
   */
  public static Program ofClassPath(String classPath, String mainClass) throws IOException {
    return new Program(ClassSource.classPath(classPath), mainClass);
  }

  /** Returns a program whose classes come from anywhere. */
  public static Program of(ClassSource classes, String mainClass) {
    return new Program(classes, mainClass);
  }

  /** Returns the name of the main class. */
  public String mainClass() {
    return mainClass;
  }

  ClassSource classes() {
    return classes;
  }
}
