package io.jvmmemory;

import io.jvmmemory.collector.CollectorFactory;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Finds the implementation and the collectors once, since a lookup costs more than a small JVM. */
final class Services {
  private static final ClassLoader LOADER = Services.class.getClassLoader();

  private static final Optional<JvmProvider> PROVIDER =
      ServiceLoader.load(JvmProvider.class, LOADER).findFirst();

  private static final List<CollectorFactory> COLLECTORS =
      ServiceLoader.load(CollectorFactory.class, LOADER).stream()
          .map(ServiceLoader.Provider::get)
          .sorted(Comparator.comparing(CollectorFactory::name))
          .toList();

  private Services() {}

  static JvmProvider provider() {
    return PROVIDER.orElseThrow(
        () ->
            new IllegalStateException(
                "No runtime found: add io.jvmmemory:jvm-memory-gc, which brings jvm-memory-impl"));
  }

  static List<CollectorFactory> collectors() {
    return COLLECTORS;
  }
}
