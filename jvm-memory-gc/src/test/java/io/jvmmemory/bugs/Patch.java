package io.jvmmemory.bugs;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;

/**
 * One source file of the project, with snippets replaced.
 *
 * @param className below {@code io.jvmmemory}, so that its first part names the module
 * @param source the text so far
 */
record Patch(String className, String source) {
  static Patch of(String className) {
    String module = "jvm-memory-" + className.substring(0, className.indexOf('.'));
    Path file =
        Path.of("..", module, "src/main/java/io/jvmmemory", className.replace('.', '/') + ".java");
    try {
      return new Patch(className, Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Replaces a snippet that stands exactly once, however it is wrapped. */
  Patch replace(String snippet, String replacement) {
    Pattern pattern =
        Pattern.compile(
            Pattern.compile("\\s+")
                .splitAsStream(snippet)
                .map(Pattern::quote)
                .collect(Collectors.joining("\\s*")));
    long count = pattern.matcher(source).results().count();
    if (count != 1) {
      throw new IllegalStateException(
          className + " has '" + snippet + "' " + count + " times: bring the patch up to date");
    }
    return new Patch(
        className, pattern.matcher(source).replaceFirst(Matcher.quoteReplacement(replacement)));
  }

  Patch remove(String snippet) {
    return replace(snippet, "");
  }

  Patch insertAfter(String snippet, String addition) {
    return replace(snippet, snippet + " " + addition);
  }

  Patch insertBefore(String snippet, String addition) {
    return replace(snippet, addition + " " + snippet);
  }

  boolean changesRuntime() {
    return className.startsWith("impl.");
  }

  /** Returns a new directory under {@code target} with the class files. */
  Path compile() {
    try {
      Path directory =
          Files.createTempDirectory(
              Files.createDirectories(Path.of("target", "patches")), className);
      Path file =
          Files.writeString(
              directory.resolve(className.substring(className.lastIndexOf('.') + 1) + ".java"),
              source);
      StringWriter errors = new StringWriter();
      PrintWriter out = new PrintWriter(errors, /* autoFlush= */ true);
      int status =
          ToolProvider.findFirst("javac")
              .orElseThrow()
              .run(
                  out,
                  out,
                  "-proc:none",
                  "-encoding",
                  "UTF-8",
                  "-cp",
                  System.getProperty("java.class.path"),
                  "-d",
                  directory.toString(),
                  file.toString());
      if (status != 0) {
        throw new IllegalStateException("The patch does not compile:\n" + errors);
      }
      return directory;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return "a patch to " + className;
  }
}
