package io.jvmmemory.interpreter.guest;

import org.jspecify.annotations.Nullable;

/** The system class loader, which has the program's class path. */
final class ApplicationLoader extends ClassLoader {
  static final ApplicationLoader INSTANCE = new ApplicationLoader();

  private ApplicationLoader() {
    super("app", null);
    bind();
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    Class<?> type = load(name);
    if (type == null) {
      throw new ClassNotFoundException(name);
    }
    return type;
  }

  private native void bind();

  private static native @Nullable Class<?> load(String name);
}
