package io.jvmmemory.gc.fidelity;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs workloads on the Serial collector of the JDK that runs the tests, and keeps the logs. */
final class HotSpot {
  private static final Path LOGS =
      Path.of(System.getProperty("fidelity.logs", "target/hotspot-logs"));
  private static final Pattern THRESHOLD = Pattern.compile("new threshold (\\d+)");

  private HotSpot() {}

  /** Runs a workload with this much live data beyond the JVM's own start-up objects. */
  static Outcome run(Workload workload, int extraBytes) {
    String key = Runtime.version() + "\n" + extraBytes + "\n" + workload;
    Path log = LOGS.resolve(UUID.nameUUIDFromBytes(key.getBytes(UTF_8)) + ".log");
    try {
      if (!Files.exists(log)) {
        Files.createDirectories(LOGS);
        Files.writeString(log, launch(workload, extraBytes));
      }
      return parse(Files.readAllLines(log));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String launch(Workload workload, int extraBytes) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(workload.flags());
    // Compiled code might optimize an allocation away.
    command.addAll(
        List.of(
            "-Xint", "-XX:-UsePerfData", "-Xlog:gc,gc+heap,gc+age=debug,gc+promotion:stdout:none"));
    command.addAll(List.of("-cp", "target/test-classes", ChildMain.class.getName()));
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (DataOutputStream input = new DataOutputStream(child.getOutputStream())) {
      input.writeInt(extraBytes);
      input.writeInt(workload.steps().size());
      for (Step step : workload.steps()) {
        input.writeInt(step.kind().ordinal());
        input.writeInt(step.slot());
        input.writeInt(step.count());
        input.writeInt(step.bytes());
      }
    }
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    if (child.onExit().join().exitValue() != 0) {
      throw new IOException(command + " failed:\n" + output);
    }
    return output;
  }

  private static Outcome parse(List<String> log) {
    List<String> collections = new ArrayList<>();
    String young = "young-skipped";
    for (String line : log) {
      Matcher threshold = THRESHOLD.matcher(line);
      if (threshold.find()) {
        young = "young:" + threshold.group(1);
      } else if (line.contains("Promotion failed")) {
        young = "young-failed";
      } else if (line.contains("Pause Young")) {
        collections.add(young);
        young = "young-skipped";
      } else if (line.contains("Pause Full")) {
        collections.add(line.contains("System.gc()") ? "explicit" : "full");
      } else if (line.startsWith(ChildMain.ERRORS)) {
        return new Outcome(
            collections, Integer.parseInt(line.substring(ChildMain.ERRORS.length())));
      }
    }
    throw new IllegalStateException("The log ends early:\n" + String.join("\n", log));
  }
}
