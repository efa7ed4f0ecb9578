package io.jvmmemory.interpreter.error;

import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Thrown by a native method to make the guest throw. It never reaches the embedder. */
public class GuestException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String className;

  /**
   * Has the guest throw its own copy of a class of the JDK. No constructor runs.
   *
   * @throws IllegalArgumentException if the class is abstract, or not the JDK's
   */
  public GuestException(Class<? extends Throwable> type, @Nullable String message) {
    super(message, null, false, false);
    ClassLoader loader = type.getClassLoader();
    if ((loader != null && loader != ClassLoader.getPlatformClassLoader())
        || Modifier.isAbstract(type.getModifiers())) {
      throw new IllegalArgumentException(
          "A guest can be thrown only a concrete class of the JDK, not " + type.getName());
    }
    className = type.getName();
  }

  /** Returns the name of the class that the guest throws. */
  public String className() {
    return className;
  }
}
