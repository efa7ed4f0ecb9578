package io.jvmmemory.behaviour;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.error.LinkageException;
import io.jvmmemory.metadata.MetadataUsage;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loads the same classes on a real JVM and on the model, and compares their Metaspace. */
@Tag("acceptance")
@EnabledOnJre(JRE.JAVA_17)
class RealMetaspaceTest {
  @TempDir static Path directory;

  @BeforeAll
  static void compileProbe() throws IOException {
    Path source = directory.resolve("MetaspaceProbe.java");
    try (InputStream in = RealMetaspaceTest.class.getResourceAsStream("MetaspaceProbe.java")) {
      Files.copy(in, source);
    }
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, source.toString()))
        .isZero();
  }

  @Test
  void allOfJavaBase() throws Exception {
    List<String> names =
        classesUnder(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base"));
    try (Jvm jvm = newJvm()) {
      names.forEach(jvm.methodArea()::load);
      MetadataUsage usage = jvm.metadata().usage();
      compare("java.base", usage.usedBytes(), usage.committedBytes(), names);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "com.google.common.collect.Lists, '', 1",
    "org.assertj.core.api.Assertions, '', 1",
    "org.junit.jupiter.api.Test, '', 5",
    "net.jqwik.api.Property, '', 5",
    "com.google.common.collect.Lists, com.google.common.base.Ascii, 1000",
    "com.google.common.collect.Lists, com.google.common.base.Optional, 1000",
    "com.google.common.collect.Lists, com.google.common.collect.HashMultimap, 300"
  })
  void loadersOfAJar(String memberOfJar, String onlyClass, int loaders) throws Exception {
    Path jar =
        Path.of(
            Class.forName(memberOfJar).getProtectionDomain().getCodeSource().getLocation().toURI());
    ClassSource source = ClassSource.jar(jar);
    try (Jvm jvm = newJvm();
        FileSystem files = FileSystems.newFileSystem(jar)) {
      MethodArea area = jvm.methodArea();
      JvmClassLoader first = area.newLoader("first", area.bootLoader(), source);
      List<String> names =
          (onlyClass.isEmpty() ? classesUnder(files.getPath("/")) : List.of(onlyClass))
              .stream().filter(name -> hasItsSupertypes(first, name)).toList();
      MetadataUsage before = jvm.metadata().usage();
      for (int i = 0; i < loaders; i++) {
        names.forEach(area.newLoader("measured", area.bootLoader(), source)::load);
      }
      MetadataUsage after = jvm.metadata().usage();
      compare(
          jar.getFileName() + " " + onlyClass,
          after.usedBytes() - before.usedBytes(),
          after.committedBytes() - before.committedBytes(),
          names,
          jar.toString(),
          Integer.toString(loaders));
    }
  }

  private static Jvm newJvm() {
    return Jvm.builder().flags("-Xmx32m").bootClasses(ClassSource.runningJdk()).build();
  }

  private static boolean hasItsSupertypes(JvmClassLoader loader, String name) {
    try {
      return loader.load(name).loader().equals(loader);
    } catch (LinkageException inAnotherJar) {
      return false;
    }
  }

  private static List<String> classesUnder(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .map(file -> root.relativize(file).toString())
          .filter(name -> name.endsWith(".class") && !name.contains("-"))
          .map(name -> name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
          .sorted()
          .toList();
    }
  }

  private static void compare(
      String what, long used, long committed, List<String> names, String... arguments)
      throws IOException {
    Path list = Files.write(directory.resolve("classes.txt"), names);
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-Xshare:off",
                "-Xint",
                "-cp",
                directory.toString(),
                "MetaspaceProbe",
                list.toString()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(output).matches("(\\d+\\R){2}");
    long[] real = output.lines().mapToLong(Long::parseLong).toArray();

    System.out.printf(
        Locale.ROOT,
        "%s, %d classes: used %d KB %+.1f%%, committed %d KB %+.1f%%%n",
        what,
        names.size(),
        real[0] >> 10,
        100.0 * used / real[0] - 100,
        real[1] >> 10,
        100.0 * committed / real[1] - 100);
    assertThat(used).isCloseTo(real[0], withinPercentage(10));
    assertThat(committed).isCloseTo(real[1], withinPercentage(10));
  }
}
