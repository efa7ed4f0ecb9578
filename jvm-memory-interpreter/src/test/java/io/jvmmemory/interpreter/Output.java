package io.jvmmemory.interpreter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jvmmemory.Jvm;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What a program printed, and its exit code. */
record Output(String out, String err, int exitCode) {
  /** Turns off a warning of JDK 25 that names the caller's code source, which a guest lacks. */
  static final String UNSAFE_ACCESS = "sun.misc.unsafe.memory.access";

  static Output ofModel(Interpreter interpreter, Jvm.Builder runtime) {
    return ofModel(interpreter, runtime, execution -> {});
  }

  static Output ofModel(Interpreter interpreter, Jvm.Builder runtime, Consumer<Execution> before) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    try (Execution execution = interpreter.out(out).err(err).start(runtime)) {
      before.accept(execution);
      int exitCode = execution.finish();
      return new Output(out.toString(UTF_8), err.toString(UTF_8), exitCode);
    }
  }

  /** Runs a program on the JVM that runs the tests, in the guest's locale and encoding. */
  static Output ofJava(String classPath, String mainClass, List<String> flags) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Duser.language=en",
            "-Duser.country=",
            "-Duser.timezone=UTC",
            "-D" + UNSAFE_ACCESS + "=allow",
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
            "-Dstderr.encoding=UTF-8"));
    command.addAll(flags);
    command.addAll(List.of("-cp", classPath, mainClass));
    Path err = Files.createTempFile("guest", ".err");
    try {
      ProcessBuilder builder = new ProcessBuilder(command).redirectError(err.toFile());
      builder.environment().remove("JAVA_TOOL_OPTIONS");
      Process process = builder.start();
      process.getOutputStream().close();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      int exitCode = process.onExit().join().exitValue();
      return new Output(out, Files.readString(err), exitCode);
    } finally {
      Files.delete(err);
    }
  }
}
