package io.jvmmemory.interpreter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.jvmmemory.Jvm;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A guest reads the resources on its class path, and nothing else of the machine. */
class OutsideWorldTest {
  private static final Sources GUESTS = Sources.in("outside");
  private static final String SERVICE = "META-INF/services/java.lang.Runnable";

  @TempDir Path temp;

  @Test
  void resourcesAreAsOnJava() throws IOException {
    Path directory = temp.resolve("with space");
    write(directory.resolve("data/both.txt"), "from the directory");
    write(directory.resolve(SERVICE), "# a comment\r\nReadsResources$First\r\n");
    write(directory.resolve("messages.properties"), "greeting=h\u00e9llo");
    write(temp.resolve("secret.txt"), "outside");
    Path jar = temp.resolve("library.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (var entry :
          Map.of("data/both.txt", "from the jar", "a b.txt", "", SERVICE, "ReadsResources$Second")
              .entrySet()) {
        out.putNextEntry(new JarEntry(entry.getKey()));
        out.write(entry.getValue().getBytes(UTF_8));
      }
    }
    String classPath =
        String.join(
            File.pathSeparator, directory.toString(), jar.toString(), GUESTS.classes().toString());

    Output actual =
        Output.ofModel(
            Interpreter.of(Program.ofClassPath(classPath, "ReadsResources")), Jvm.builder());

    assertThat(actual).isEqualTo(Output.ofJava(classPath, "ReadsResources", List.of()));
    assertThat(actual.out()).contains("from the jar", "second").doesNotContain("outside");
  }

  @ParameterizedTest
  @CsvSource({
    "read, files",
    "write, files",
    "exists, files",
    "nio, files",
    "socket, sockets",
    "process, processes"
  })
  void theRestIsRefusedByName(String action, String feature) throws IOException {
    Path file = temp.resolve("file.txt");
    write(file, "kept");
    Interpreter guest =
        GUESTS.interpreter("ReachesOut").arguments(List.of(action, file.toString()));

    assertThatExceptionOfType(UnsupportedFeatureException.class)
        .isThrownBy(() -> Output.ofModel(guest, Jvm.builder()))
        .withMessageStartingWith("Not supported: " + feature)
        .withMessageContaining("ReachesOut.main");
    assertThat(file).hasContent("kept");
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
