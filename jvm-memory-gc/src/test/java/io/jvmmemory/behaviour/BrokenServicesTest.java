package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.layout.HeapLayout;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Someone else's broken collector on the class path is named, however often one asks. */
public class BrokenServicesTest {
  private static final String HERE = "io.jvmmemory.behaviour.BrokenServicesTest$";

  @ParameterizedTest
  @CsvSource({
    "com.example.Absent, not found",
    HERE + "Unrelated, not a subtype",
    HERE + "Unconstructible, no licence",
    HERE + "Nameless, not written yet"
  })
  void aBrokenProviderIsNamed(String provider, String reason, @TempDir Path directory)
      throws Exception {
    Path services = Files.createDirectories(directory.resolve("META-INF/services"));
    Files.writeString(services.resolve(CollectorFactory.class.getName()), provider);
    URL[] path = {locationOf(Jvm.class), locationOf(getClass()), directory.toUri().toURL()};

    try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      for (String name : List.of("builder", "builder", "collectors")) {
        Method call = loader.loadClass(Jvm.class.getName()).getMethod(name);
        assertThat(catchThrowable(() -> call.invoke(null)).getCause())
            .isInstanceOf(loader.loadClass(ConfigurationException.class.getName()))
            .hasMessageContainingAll(provider, reason);
      }
    }
  }

  private static URL locationOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  public static final class Unrelated {}

  public static class Nameless implements CollectorFactory {
    @Override
    public String name() {
      throw new UnsupportedOperationException("not written yet");
    }

    @Override
    public Set<Capability> capabilities() {
      return Set.of();
    }

    @Override
    public HeapLayout defaultLayout() {
      return HeapLayout.singleSpace();
    }

    @Override
    public Collector create(CollectorContext context) {
      throw new UnsupportedOperationException();
    }
  }

  public static final class Unconstructible extends Nameless {
    public Unconstructible() {
      throw new IllegalStateException("no licence");
    }
  }
}
