package io.jvmmemory.bugs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Defines a patched class and all that must see it, and shares the rest with the tests. A patched
 * collector needs only its own module anew; a patched runtime, which the API finds through its own
 * loader, needs the whole project.
 */
final class PatchedLoader extends ClassLoader {
  private final Path patched;
  private final String isolatedPrefix;

  PatchedLoader(Patch patch) {
    super(PatchedLoader.class.getClassLoader());
    patched = patch.compile();
    isolatedPrefix = patch.changesRuntime() ? "io.jvmmemory." : "io.jvmmemory.gc.";
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(isolatedPrefix)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = read(name);
    return defineClass(name, bytes, 0, bytes.length);
  }

  private byte[] read(String name) throws ClassNotFoundException {
    String resource = name.replace('.', '/') + ".class";
    Path changed = patched.resolve(resource);
    try (InputStream file =
        Files.exists(changed) ? Files.newInputStream(changed) : getResourceAsStream(resource)) {
      if (file == null) {
        throw new ClassNotFoundException(name);
      }
      return file.readAllBytes();
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
