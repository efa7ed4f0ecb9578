package io.jvmmemory.classes;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** The built-in sources of class files. */
final class ClassSources {
  /** Finds the resources of a name. */
  private interface Finder {
    List<Resource> named(String name) throws IOException;
  }

  private record Source(ClassSource classes, Finder files) implements ClassSource {
    @Override
    public Optional<byte[]> find(String className) throws IOException {
      return classes.find(className);
    }

    @Override
    public List<Resource> resources(String name) throws IOException {
      return files.named(name);
    }
  }

  private ClassSources() {}

  static ClassSource directory(Path root) throws IOException {
    if (!Files.isDirectory(root)) {
      throw new IOException(root + " is not a directory");
    }
    Path base = root.toAbsolutePath();
    ClassSource classes =
        className -> {
          Path file;
          try {
            file = base.resolve(fileName(className));
          } catch (InvalidPathException e) {
            // Class names may have characters that no file name has.
            return Optional.empty();
          }
          return file.startsWith(base) && Files.isRegularFile(file)
              ? read(Files.newInputStream(file))
              : Optional.empty();
        };
    return new Source(classes, name -> Resources.inDirectory(base, name));
  }

  static JarFile open(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new IOException(file + " does not exist");
    }
    try {
      return new JarFile(file.toFile(), /* verify= */ false, JarFile.OPEN_READ, Runtime.version());
    } catch (IOException e) {
      throw new IOException(file + " cannot be read as a jar: " + e.getMessage(), e);
    }
  }

  static ClassSource jar(JarFile jar) {
    return new Source(
        className -> {
          JarEntry entry = jar.getJarEntry(fileName(className));
          return entry == null ? Optional.empty() : read(jar.getInputStream(entry));
        },
        name -> Resources.inJar(jar, name));
  }

  static ClassSource classPath(String path) throws IOException {
    List<IOException> failures = new ArrayList<>();
    Map<Path, ClassSource> entries = entries(path, failures);
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
    return firstOf(List.copyOf(entries.values()));
  }

  /** Opens what it can of a class path, in order, and adds what is wrong with the rest. */
  static Map<Path, ClassSource> entries(String path, List<IOException> failures) {
    Deque<Path> pending = new ArrayDeque<>();
    for (String entry : path.split(File.pathSeparator, -1)) {
      try {
        pending.addAll(expand(entry));
      } catch (IOException e) {
        failures.add(e);
      } catch (InvalidPathException e) {
        failures.add(new IOException(e.getMessage(), e));
      }
    }
    Set<Path> seen = new HashSet<>();
    Map<Path, ClassSource> sources = new LinkedHashMap<>();
    while (!pending.isEmpty()) {
      Path entry = pending.remove();
      if (!seen.add(entry.toAbsolutePath().normalize())) {
        continue;
      }
      try {
        if (Files.isDirectory(entry)) {
          sources.put(entry, directory(entry));
        } else {
          JarFile jar = open(entry);
          sources.put(entry, jar(jar));
          manifestClassPath(jar, entry).descendingIterator().forEachRemaining(pending::addFirst);
        }
      } catch (IOException e) {
        failures.add(e);
      }
    }
    return sources;
  }

  static ClassSource firstOf(List<ClassSource> sources) {
    ClassSource classes =
        className -> {
          for (ClassSource source : sources) {
            Optional<byte[]> bytes = source.find(className);
            if (bytes.isPresent()) {
              return bytes;
            }
          }
          return Optional.empty();
        };
    return new Source(classes, name -> Resources.inAll(sources, name));
  }

  private static List<Path> expand(String entry) throws IOException {
    if (!entry.equals("*") && !entry.endsWith("/*") && !entry.endsWith(File.separator + "*")) {
      return List.of(Path.of(entry));
    }
    Path directory = Path.of(entry.substring(0, entry.length() - 1));
    if (!Files.isDirectory(directory)) {
      throw new IOException(directory + " is not a directory");
    }
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .filter(file -> file.toString().endsWith(".jar") || file.toString().endsWith(".JAR"))
          .sorted()
          .toList();
    }
  }

  /** Manifests often name optional libraries, so those that are missing are passed over. */
  private static Deque<Path> manifestClassPath(JarFile jar, Path file) throws IOException {
    Manifest manifest = jar.getManifest();
    String urls =
        manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
    Deque<Path> entries = new ArrayDeque<>();
    if (urls != null && !urls.isBlank()) {
      for (String url : urls.strip().split("\\s+", -1)) {
        try {
          URI entry = file.toUri().resolve(url);
          if ("file".equals(entry.getScheme()) && Files.exists(Path.of(entry))) {
            entries.add(Path.of(entry));
          }
        } catch (IllegalArgumentException e) {
          throw new IOException(file + " has a malformed Class-Path entry " + url, e);
        }
      }
    }
    return entries;
  }

  static ClassSource runningJdk() {
    Map<String, ModuleReference> byPackage = new HashMap<>();
    for (ModuleReference module : ModuleFinder.ofSystem().findAll()) {
      module.descriptor().packages().forEach(name -> byPackage.put(name, module));
    }
    return className -> {
      ModuleReference module =
          byPackage.get(className.substring(0, Math.max(0, className.lastIndexOf('.'))));
      if (module == null) {
        return Optional.empty();
      }
      try (ModuleReader reader = module.open()) {
        Optional<InputStream> stream = reader.open(fileName(className));
        return stream.isEmpty() ? Optional.empty() : read(stream.get());
      }
    };
  }

  private static String fileName(String className) {
    return className.replace('.', '/') + ".class";
  }

  /** Reads one byte past the limit at most, which is enough for the loader to refuse the file. */
  private static Optional<byte[]> read(InputStream stream) throws IOException {
    try (stream) {
      return Optional.of(stream.readNBytes(ClassSource.MAX_CLASS_FILE_BYTES + 1));
    }
  }
}
