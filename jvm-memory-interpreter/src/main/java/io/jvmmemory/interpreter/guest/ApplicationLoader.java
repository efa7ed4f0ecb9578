package io.jvmmemory.interpreter.guest;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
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

  @Override
  protected @Nullable URL findResource(String name) {
    try {
      return Resources.findResource(null, name);
    } catch (IOException e) {
      // As the JDK's loaders treat one that cannot be read.
      return null;
    }
  }

  @Override
  protected Enumeration<URL> findResources(String name) throws IOException {
    return Collections.enumeration(Resources.all(null, name));
  }

  private native void bind();

  private static native @Nullable Class<?> load(String name);
}
