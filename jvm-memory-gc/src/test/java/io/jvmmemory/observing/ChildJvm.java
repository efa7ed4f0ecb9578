package io.jvmmemory.observing;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a class of these tests on the real Serial collector. */
final class ChildJvm {
  private ChildJvm() {}

  static ProcessBuilder of(Class<?> main, List<String> flags) {
    URI classes = URI.create(main.getProtectionDomain().getCodeSource().getLocation().toString());
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:+UseSerialGC", "-Xint", "-XX:-UsePerfData"));
    command.addAll(flags);
    command.addAll(List.of("-cp", new File(classes).getPath(), main.getName()));
    ProcessBuilder child = new ProcessBuilder(command).redirectErrorStream(true);
    child.environment().remove("JAVA_TOOL_OPTIONS");
    return child;
  }
}
