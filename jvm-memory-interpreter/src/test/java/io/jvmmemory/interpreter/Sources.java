package io.jvmmemory.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The programs in one directory of the test resources, compiled together for the running JDK. */
record Sources(Path directory, Path classes) {
  private static final Map<String, Sources> COMPILED = new ConcurrentHashMap<>();

  static Sources in(String name) {
    return COMPILED.computeIfAbsent(name, Sources::compile);
  }

  private static Sources compile(String name) {
    Sources sources =
        new Sources(
            Path.of("src", "test", "resources", name),
            Path.of("target", "guest-classes-" + Runtime.version().feature(), name));
    List<String> arguments = new ArrayList<>();
    arguments.addAll(List.of("-nowarn", "-proc:none", "-encoding", "UTF-8"));
    arguments.addAll(List.of("-d", sources.classes().toString()));
    sources.names().forEach(each -> arguments.add(sources.file(each, ".java").toString()));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    return sources;
  }

  /** Returns the main classes. A name such as {@code Patterns_21} needs that JDK or a later one. */
  List<String> names() {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(file -> file.endsWith(".java"))
          .map(file -> file.substring(0, file.lastIndexOf('.')))
          .filter(name -> releaseOf(name) <= Runtime.version().feature())
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int releaseOf(String name) {
    return name.contains("_") ? Integer.parseInt(name.substring(name.indexOf('_') + 1)) : 0;
  }

  Path file(String name, String extension) {
    return directory.resolve(name + extension);
  }

  /** Returns the flags in the file beside a program, if it has one. */
  List<String> flags(String name) throws IOException {
    Path file = file(name, ".flags");
    return Files.exists(file) ? List.of(Files.readString(file).strip().split("\\s+")) : List.of();
  }

  Interpreter interpreter(String name) throws IOException {
    return Interpreter.of(Program.ofClassPath(classes.toString(), name))
        .property(Output.UNSAFE_ACCESS, "allow");
  }
}
