package io.jvmmemory.bugs;

import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.testkit.ConformanceFailure;
import io.jvmmemory.testkit.ConformanceSuite;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Runs the default suite on patched code. */
final class Trial {
  private final PatchedLoader loader;
  private final String collector;

  Trial(String collector, Patch patch) {
    this.collector = collector;
    loader = new PatchedLoader(patch);
  }

  /** Returns how the suite failed, if it did. */
  Optional<Verdict> run(long seed) {
    try {
      List<?> found =
          (List<?>)
              loader
                  .loadClass(Inside.class.getName())
                  .getMethod("run", ClassLoader.class, String.class, long.class)
                  .invoke(null, loader, collector, seed);
      return found.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new Verdict((String) found.get(0), (Integer) found.get(1), (String) found.get(2)));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The suite did not run to a verdict", e);
    }
  }

  /** Returns how the same run fails with no patch, if it does. */
  static Optional<ConformanceFailure> control(String collector, long seed) {
    return Inside.failure(Trial.class.getClassLoader(), collector, seed);
  }

  /** The part that runs with the patched runtime's copy of the kit, so only JDK types cross. */
  public static final class Inside {
    private Inside() {}

    public static List<Object> run(ClassLoader loader, String collector, long seed) {
      return failure(loader, collector, seed)
          .map(
              failure ->
                  List.<Object>of(
                      failure.rule(),
                      failure.program().map(program -> program.operations().size()).orElse(-1),
                      failure.getMessage()))
          .orElse(List.of());
    }

    static Optional<ConformanceFailure> failure(ClassLoader loader, String collector, long seed) {
      try {
        ConformanceSuite.of(find(loader, collector)).withSeed(seed).run();
        return Optional.empty();
      } catch (ConformanceFailure failure) {
        return Optional.of(failure);
      }
    }

    private static CollectorFactory find(ClassLoader loader, String name) {
      return ServiceLoader.load(CollectorFactory.class, loader).stream()
          .map(ServiceLoader.Provider::get)
          .filter(factory -> factory.name().equals(name))
          .findFirst()
          .orElseThrow();
    }
  }
}
