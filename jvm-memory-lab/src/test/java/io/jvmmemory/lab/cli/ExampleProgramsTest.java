package io.jvmmemory.lab.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each example prints what its comment says, when it is run as that says. */
class ExampleProgramsTest {
  private static final String INDENT = "//   ";

  static List<Path> examples() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("..", "examples", "programs"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void printsWhatItSays(Path example) throws IOException {
    List<String> quoted =
        Files.readAllLines(example).stream()
            .filter(line -> line.startsWith(INDENT))
            .map(line -> line.substring(INDENT.length()))
            .toList();
    assertThat(quoted.get(0)).startsWith("./jvm-memory run ").endsWith("/" + example.getFileName());
    List<String> words =
        Stream.of(quoted.get(0).replace("examples/", "../examples/").split(" ")).skip(2).toList();
    String output = quoted.stream().skip(1).collect(joining("\n", "", "\n"));

    assertThat(Ran.onModel("", words)).isEqualTo(new Ran(0, output, ""));
  }
}
