package io.jvmmemory.interpreter.guest;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Opens the URL of one resource. It is spelled as on {@code java}, but is read by its name and
 * never as a file. A module of null stands for the class path.
 */
final class Resources extends URLStreamHandler {
  private final @Nullable String module;
  private final String name;
  private final String location;

  private Resources(@Nullable String module, String name, String location) {
    this.module = module;
    this.name = name;
    this.location = location;
  }

  @SuppressWarnings("deprecation") // JDK 17 has no other way to give a URL its handler.
  static List<URL> all(@Nullable String module, String name) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String location : locate(module, name)) {
      urls.add(new URL(null, location, new Resources(module, name, location)));
    }
    return urls;
  }

  // The next four stand in for the methods of the JDK's BootLoader.

  static @Nullable URL findResource(@Nullable String module, String name) throws IOException {
    List<URL> urls = all(module, name);
    return urls.isEmpty() ? null : urls.get(0);
  }

  static @Nullable InputStream findResourceAsStream(String module, String name) throws IOException {
    String[] locations = locate(module, name);
    return locations.length == 0
        ? null
        : new ByteArrayInputStream(read(module, name, locations[0]));
  }

  /** Of the JDK's resources, a class loader gives only the class files. */
  static @Nullable URL findResource(String name) throws IOException {
    int slash = name.lastIndexOf('/');
    String module =
        slash > 0 && name.endsWith(".class") ? moduleOf(name.substring(0, slash)) : null;
    return module == null ? null : findResource(module, name);
  }

  static Enumeration<URL> findResources(String name) throws IOException {
    URL url = findResource(name);
    return url == null ? Collections.emptyEnumeration() : Collections.enumeration(List.of(url));
  }

  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    if (!url.toExternalForm().equals(location)) {
      throw new IOException("A guest opens a resource by its name, not by a relative URL");
    }
    return new URLConnection(url) {
      @Override
      public void connect() {}

      @Override
      public InputStream getInputStream() throws IOException {
        return new ByteArrayInputStream(read(module, name, location));
      }
    };
  }

  private static native String[] locate(@Nullable String module, String name) throws IOException;

  private static native byte[] read(@Nullable String module, String name, String location)
      throws IOException;

  private static native @Nullable String moduleOf(String packagePath);
}
