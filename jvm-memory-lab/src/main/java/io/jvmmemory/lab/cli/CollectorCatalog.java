package io.jvmmemory.lab.cli;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;

/** The built-in collectors, and those on the {@code --collector-path}. */
final class CollectorCatalog implements AutoCloseable {
  private final Map<String, CollectorFactory> byName = new TreeMap<>();
  private final URLClassLoader loader;

  private CollectorCatalog(URLClassLoader loader) {
    this.loader = loader;
    Jvm.collectors().forEach(this::add);
  }

  static CollectorCatalog open(List<Path> path) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : path) {
      if (!Files.exists(entry)) {
        throw new UsageException("--collector-path " + entry + ": no such file");
      }
      urls.add(entry.toUri().toURL());
    }
    CollectorCatalog catalog =
        new CollectorCatalog(
            new URLClassLoader(urls.toArray(URL[]::new), CollectorCatalog.class.getClassLoader()));
    if (!path.isEmpty()) {
      catalog.addServices(path);
    }
    return catalog;
  }

  /** Returns the collectors, sorted by name. */
  List<CollectorFactory> all() {
    return List.copyOf(byName.values());
  }

  CollectorFactory named(String name) {
    CollectorFactory collector = byName.get(name.strip().toLowerCase(Locale.ROOT));
    if (collector == null) {
      throw new UsageException(
          "unknown collector '"
              + name
              + "'; the collectors are "
              + String.join(", ", byName.keySet()));
    }
    return collector;
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }

  private void addServices(List<Path> path) {
    String option =
        "--collector-path " + String.join(", ", path.stream().map(Path::toString).toList());
    Set<Class<?>> builtIn = new HashSet<>();
    byName.values().forEach(collector -> builtIn.add(collector.getClass()));
    try {
      ServiceLoader.load(CollectorFactory.class, loader).stream()
          .filter(provider -> !builtIn.contains(provider.type()))
          .forEach(provider -> add(provider.get()));
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new UsageException(
          option
              + ": cannot load a collector: "
              + e.getMessage()
              + (e.getCause() == null ? "" : ": " + e.getCause()));
    }
    if (byName.size() == builtIn.size()) {
      throw new UsageException(
          option
              + ": no collector is declared in META-INF/services/"
              + CollectorFactory.class.getName());
    }
  }

  private void add(CollectorFactory collector) {
    String name;
    try {
      name = collector.name().toLowerCase(Locale.ROOT);
    } catch (RuntimeException e) {
      throw new UsageException(collector.getClass().getName() + " has no name: " + e);
    }
    if (byName.putIfAbsent(name, collector) != null) {
      throw new UsageException("two collectors are named '" + collector.name() + "'");
    }
  }
}
