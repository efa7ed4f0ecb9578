package io.jvmmemory.architecture;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The modules that are released, as the build has compiled them. */
enum Artifact {
  API,
  IMPL,
  GC,
  TESTKIT,
  INTERPRETER,
  LAB;

  /** The package of the api that only impl and the lab may use. */
  static final String INTERNAL = "io.jvmmemory.internal";

  Path sources() {
    return directory().resolve("src/main/java");
  }

  Path classes() {
    return directory().resolve("target/classes");
  }

  /** Returns patterns for all its packages. */
  List<String> packages() {
    return this == API
        ? Stream.concat(exports().stream(), Stream.of(INTERNAL)).toList()
        : List.of("io.jvmmemory." + word() + "..");
  }

  /** Returns the packages that anyone may use. The lab is a command, and has none. */
  List<String> exports() {
    if (this == LAB) {
      return List.of();
    }
    try (InputStream file = Files.newInputStream(classes().resolve("module-info.class"))) {
      return ModuleDescriptor.read(file).exports().stream()
          .filter(export -> !export.isQualified())
          .map(ModuleDescriptor.Exports::source)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path directory() {
    return Path.of("..", "jvm-memory-" + word());
  }

  private String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
