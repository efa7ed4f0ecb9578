package io.jvmmemory;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/** Finds the implementation and the collectors once, since a lookup costs more than a small JVM. */
final class Services {
  private static final ClassLoader LOADER = Services.class.getClassLoader();

  private static final Optional<ServiceLoader.Provider<Jvm.Builder>> BUILDERS =
      ServiceLoader.load(Jvm.Builder.class, LOADER).stream().findFirst();

  private static final Supplier<List<CollectorFactory>> COLLECTORS = findCollectors();

  private Services() {}

  static Jvm.Builder newBuilder() {
    // A builder needs them, and the service loader would wrap their failure in an error of its own.
    collectors();
    return BUILDERS
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "No runtime found: add io.jvmmemory:jvm-memory-gc, which brings"
                        + " jvm-memory-impl"))
        .get();
  }

  static List<CollectorFactory> collectors() {
    return COLLECTORS.get();
  }

  /** Keeps a failure for every caller: only the first would hear why an initializer threw. */
  private static Supplier<List<CollectorFactory>> findCollectors() {
    try {
      List<CollectorFactory> found = new ArrayList<>();
      for (CollectorFactory collector : ServiceLoader.load(CollectorFactory.class, LOADER)) {
        checkName(collector);
        found.add(collector);
      }
      found.sort(Comparator.comparing(CollectorFactory::name));
      List<CollectorFactory> sorted = List.copyOf(found);
      return () -> sorted;
    } catch (ServiceConfigurationError | LinkageError e) {
      return () -> {
        throw broken(e);
      };
    }
  }

  private static void checkName(CollectorFactory collector) {
    try {
      requireNonNull(collector.name(), "name() returned null");
    } catch (RuntimeException | LinkageError e) {
      throw new ServiceConfigurationError(
          "Provider " + collector.getClass().getName() + " has no name", e);
    }
  }

  private static ConfigurationException broken(Error failure) {
    ConfigurationException refusal =
        new ConfigurationException(
            "A collector that is installed as a service is broken: "
                + failure
                + (failure.getCause() == null ? "" : ": " + failure.getCause()));
    refusal.initCause(failure);
    return refusal;
  }
}
