package io.jvmmemory.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every Java block in the docs is a program that runs, and prints the text block that follows it,
 * or else is an excerpt of a source file.
 */
class DocumentationTest {
  private static final Path REPOSITORY = Path.of("..").toAbsolutePath().normalize();
  private static final Pattern JAVA_BLOCK =
      Pattern.compile("```java\n([^`]*)```(?:\n\n```text\n([^`]*)```)?");
  private static final Pattern CLASS_NAME = Pattern.compile("public (?:final )?class (\\w+)");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)[^)]*\\)");

  @TempDir Path directory;

  @TestFactory
  List<DynamicTest> javaBlocks() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages()) {
      for (Matcher block = JAVA_BLOCK.matcher(Files.readString(page)); block.find(); ) {
        String code = block.group(1);
        String output = block.group(2);
        String name = page.getFileName() + " at character " + block.start();
        tests.add(
            dynamicTest(
                name,
                code.contains("static void main(")
                    ? () -> checkProgram(code, output)
                    : () -> checkExcerpt(code)));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  @Test
  void linksLeadToFiles() throws IOException {
    for (Path page : pages()) {
      LINK.matcher(Files.readString(page))
          .results()
          .forEach(
              link ->
                  assertThat(page.resolveSibling(link.group(1))).as("link in %s", page).exists());
    }
  }

  private void checkProgram(String code, String expectedOutput) throws Exception {
    String name = CLASS_NAME.matcher(code).results().findFirst().orElseThrow().group(1);
    Path classes = Files.createTempDirectory(directory, name);
    Path source = Files.writeString(classes.resolve(name + ".java"), code);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, "-proc:none", source.toString());
    assertThat(status).as(errors.toString(UTF_8)).isZero();

    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream console = System.out;
    System.setOut(new PrintStream(output, true, UTF_8));
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      loader.loadClass(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    } finally {
      System.setOut(console);
    }
    if (expectedOutput != null) {
      assertThat(output.toString(UTF_8)).isEqualToNormalizingNewlines(expectedOutput);
    }
  }

  private static void checkExcerpt(String code) throws IOException {
    for (Path source : files(REPOSITORY, ".java")) {
      if (squeeze(Files.readString(source)).contains(squeeze(code))) {
        return;
      }
    }
    throw new AssertionError("No source file contains:\n" + code);
  }

  private static String squeeze(String code) {
    return code.replaceAll("\\s+", " ").strip();
  }

  private static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>(files(REPOSITORY.resolve("docs"), ".md"));
    pages.add(REPOSITORY.resolve("README.md"));
    pages.add(REPOSITORY.resolve("CONTRIBUTING.md"));
    return pages;
  }

  private static List<Path> files(Path root, String suffix) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    }
  }
}
