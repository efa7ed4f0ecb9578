package io.jvmmemory.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** Runs whole processes, on the JDK that runs the benchmarks. */
public final class Commands {
  private static final String JAVA_HOME = System.getProperty("java.home");

  private Commands() {}

  public static String java() {
    return Path.of(JAVA_HOME, "bin", "java").toString();
  }

  /** Returns the benchmarks' jar, or their directory of classes. */
  public static Path ownCode() {
    return Path.of(
        URI.create(Commands.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** Returns the {@code jvm-memory} script of the checkout that the benchmarks were built in. */
  public static String launcher() {
    return ownCode().resolve("../../../jvm-memory").normalize().toString();
  }

  /** Returns the standard output of a command that must succeed. */
  public static String outputOf(List<String> command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("JAVA_HOME", JAVA_HOME);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    Expect.equal("exit code of " + command, 0, process.onExit().join().exitValue());
    return output;
  }
}
