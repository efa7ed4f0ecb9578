package io.jvmmemory.lab.dump;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.thread.HandleScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OutOfMemoryDumpTest {
  @TempDir Path directory;

  private final StringBuilder output = new StringBuilder();

  @ParameterizedTest
  @MethodSource("io.jvmmemory.lab.dump.WrittenDumpTest#collectors")
  void onlyTheFirstErrorIsDumped(String collector) throws IOException {
    Path file = directory.resolve("java_pid" + ProcessHandle.current().pid() + ".hprof");
    try (Jvm jvm = dumpingTo(directory).collector(collector).build()) {
      HandleScope scope = jvm.newThread("main").openScope();
      IntConsumer allocate = i -> scope.allocateArray(jvm.methodArea().load("[I"), 1000);
      exhaust(allocate);
      long held = jvm.heap().roots().size();
      exhaust(allocate);
      assertThat(output)
          .matches(
              "\\Qjava.lang.OutOfMemoryError: Java heap space\nDumping heap to "
                  + file
                  + " ...\nHeap dump file created ["
                  + Files.size(file)
                  + " bytes in \\E\\d+\\.\\d{3} secs]\n");
      assertThat(HeapDump.read(file).objects()).isEqualTo(held + 2); // a thread and its name
    }
  }

  @Test
  void metaspaceCountsAndDirectMemoryDoesNot() {
    try (Jvm jvm =
        dumpingTo(directory.resolve("m %p.bin")).flags("-XX:MaxMetaspaceSize=512k").build()) {
      assertThatThrownBy(() -> jvm.directMemory().allocate(1 << 30))
          .isInstanceOf(JvmOutOfMemoryException.class);
      assertThat(output).isEmpty();
      exhaust(i -> jvm.methodArea().define(ClassDefinition.named("C" + i)));
      assertThat(output).startsWith("java.lang.OutOfMemoryError: Metaspace\n");
      Path file = directory.resolve("m " + ProcessHandle.current().pid() + ".bin");
      assertThat(HeapDump.read(file).classes())
          .isGreaterThanOrEqualTo(jvm.methodArea().classes().size());
    }
  }

  @Test
  void aFileThatCannotBeCreatedIsReported() throws IOException {
    Path taken = Files.writeString(directory.resolve("taken"), "mine");
    Path nowhere = directory.resolve("no/such.hprof");
    for (Path file : List.of(taken, nowhere)) {
      try (Jvm jvm = dumpingTo(file).build()) {
        HandleScope scope = jvm.newThread("main").openScope();
        exhaust(i -> scope.allocateArray(jvm.methodArea().load("[I"), Integer.MAX_VALUE));
      }
    }
    assertThat(output)
        .startsWith("java.lang.OutOfMemoryError: Requested array size exceeds VM limit\n")
        .contains("Unable to create " + taken + ": File exists\n")
        .endsWith("Unable to create " + nowhere + ": No such file or directory\n");
    assertThat(taken).hasContent("mine");
  }

  @Test
  void withNoOutputTheErrorTellsOfAFailedDump() {
    Path nowhere = directory.resolve("no/such.hprof");
    List<String> flags =
        List.of("-Xmx2m", "-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpPath=" + nowhere);
    try (Jvm jvm = Jvm.builder().flags(flags).build()) {
      HandleScope scope = jvm.newThread("main").openScope();
      assertThatThrownBy(() -> scope.allocateArray(jvm.methodArea().load("[I"), 1 << 20))
          .hasMessage("Java heap space")
          .hasSuppressedException(
              new IOException("Unable to create " + nowhere + ": No such file or directory"));
    }
  }

  private Jvm.Builder dumpingTo(Path path) {
    return Jvm.builder()
        .flags(List.of("-Xmx2m", "-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpPath=" + path))
        .output(output);
  }

  private static void exhaust(IntConsumer step) {
    assertThatThrownBy(() -> IntStream.range(0, 100_000).forEach(step))
        .isInstanceOf(JvmOutOfMemoryException.class);
  }
}
