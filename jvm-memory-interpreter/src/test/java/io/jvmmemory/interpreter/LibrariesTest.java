package io.jvmmemory.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Other people's libraries, and the heavier parts of the JDK's, print what they do on java. */
@Tag("acceptance")
class LibrariesTest {
  static List<String> drivers() {
    return Sources.in("libraries").names();
  }

  @ParameterizedTest
  @MethodSource("drivers")
  void agreesWithJava(String name) throws IOException {
    String classPath =
        Sources.in("libraries").classes()
            + File.pathSeparator
            + System.getProperty("java.class.path");

    Output expected = Output.ofJava(classPath, name, List.of());
    Output actual =
        Output.ofModel(
            Interpreter.of(Program.ofClassPath(classPath, name)),
            Jvm.builder().flags("-XX:StressGCInterval=9973"));

    assertThat(expected.exitCode()).as(expected.err()).isZero();
    assertThat(actual).isEqualTo(expected);
  }
}
