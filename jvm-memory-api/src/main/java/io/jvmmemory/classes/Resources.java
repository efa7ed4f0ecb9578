package io.jvmmemory.classes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Finds the resources of the built-in sources, and spells their locations as the JDK does. */
final class Resources {
  private static final String CLASS_SUFFIX = ".class";

  private Resources() {}

  static List<Resource> inDirectory(Path root, String name) throws IOException {
    Path base = root.toRealPath();
    Path file;
    try {
      file = base.resolve(name).normalize();
    } catch (InvalidPathException e) {
      return List.of();
    }
    if (name.startsWith("/") || !file.startsWith(base) || !Files.exists(file)) {
      return List.of();
    }
    String path = file.toUri().getPath();
    boolean dropSlash = path.endsWith("/") && !name.isEmpty() && !name.endsWith("/");
    URI location = uri("file", dropSlash ? path.substring(0, path.length() - 1) : path);
    return List.of(new Resource(location, () -> open(file)));
  }

  /** A directory reads as the names in it. */
  private static InputStream open(Path file) throws IOException {
    if (!Files.isDirectory(file)) {
      return Files.newInputStream(file);
    }
    try (Stream<Path> files = Files.list(file)) {
      String names = files.map(each -> each.getFileName() + "\n").sorted().collect(joining());
      return new ByteArrayInputStream(names.getBytes(UTF_8));
    }
  }

  static List<Resource> inJar(JarFile jar, String name) throws IOException {
    JarEntry entry = jar.getJarEntry(name);
    if (entry == null) {
      return List.of();
    }
    String file = new File(jar.getName()).getCanonicalFile().toURI().getPath();
    URI location = URI.create("jar:" + uri("file", file + "!/" + name));
    return List.of(new Resource(location, () -> jar.getInputStream(entry)));
  }

  static List<Resource> inAll(List<ClassSource> sources, String name) throws IOException {
    List<Resource> found = new ArrayList<>();
    for (ClassSource source : sources) {
      found.addAll(source.resources(name));
    }
    return found;
  }

  static List<Resource> classFile(ClassSource source, String name) throws IOException {
    int end = name.length() - CLASS_SUFFIX.length();
    if (!name.endsWith(CLASS_SUFFIX) || name.indexOf('.') != end) {
      return List.of();
    }
    URI location = uri("memory", "/" + name);
    return source.find(name.substring(0, end).replace('/', '.')).stream()
        .map(bytes -> new Resource(location, () -> new ByteArrayInputStream(bytes)))
        .toList();
  }

  private static URI uri(String scheme, String path) throws IOException {
    try {
      return URI.create(new URI(scheme, null, path, null).toASCIIString());
    } catch (URISyntaxException e) {
      throw new IOException(path + " has no URL", e);
    }
  }
}
