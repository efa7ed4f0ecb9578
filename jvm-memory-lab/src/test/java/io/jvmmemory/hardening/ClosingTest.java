package io.jvmmemory.hardening;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.UnixOperatingSystemMXBean;
import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.heap.ObjectListener;
import io.jvmmemory.interpreter.Execution;
import io.jvmmemory.interpreter.Interpreter;
import io.jvmmemory.interpreter.Program;
import io.jvmmemory.lab.trace.TraceException;
import io.jvmmemory.lab.trace.TraceFile;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Closing a runtime gives its memory, threads and files back to the host. */
class ClosingTest {
  private static final List<CollectorFactory> COLLECTORS = Jvm.collectors();
  private static final int RUNTIMES_PER_GUEST = 100;

  private final MBeanServer server = MBeanServerFactory.newMBeanServer();

  @TempDir Path directory;

  @Test
  void aHundredRuntimesLeaveNothingBehind() throws IOException {
    assertLeaveNothing(100);
  }

  @Test
  @Tag("acceptance")
  void aHundredThousandRuntimesLeaveNothingBehind() throws IOException {
    assertLeaveNothing(100_000);
  }

  private void assertLeaveNothing(int runtimes) throws IOException {
    // The first of each kind loads classes, which stay.
    createAndClose(2 * COLLECTORS.size());
    Set<Thread> threads = Thread.getAllStackTraces().keySet();
    long bytes = liveBytes();
    long files = openFiles();

    createAndClose(runtimes);

    // Before any collection, whose cleaners would close a forgotten file.
    assertThat(openFiles()).isLessThanOrEqualTo(files);
    assertThat(threadsBesides(threads)).isEmpty();
    assertThat(server.getDomains()).doesNotContain("model");
    long growth = liveBytes() - bytes;
    System.out.printf(Locale.ROOT, "%,d runtimes left %,d bytes%n", runtimes, growth);
    assertThat(growth).isLessThan(1 << 20);
  }

  private void createAndClose(int runtimes) throws IOException {
    for (int i = 0; i < runtimes; i++) {
      Jvm.Builder builder = builder(COLLECTORS.get(i % COLLECTORS.size()), "-Xmx2m");
      if (i % RUNTIMES_PER_GUEST == 0) {
        try (Execution execution = spinningGuest().start(builder.flags("-Xmx4m"))) {
          assertThat(execution.resume(10_000)).isEqualTo(Execution.Stop.STEP_LIMIT);
        }
      } else {
        useAndClose((i % 2 == 0 ? builder.shared() : builder).build(), 200);
      }
    }
  }

  @Test
  void whatTheProgramStillHoldsKeepsNeitherTheHeapNorTheCollectorsTables() {
    for (CollectorFactory collector : COLLECTORS) {
      Jvm.Builder builder = builder(collector, "-Xmx32m").flags("-XX:StringTableSize=128");
      long before = liveBytes();
      long holding = liveBytesHolding(useAndClose(builder.build(), 10_000));
      // Meanwhile the host loads classes, and lets go of what other tests left.
      long kept = holding - Math.max(before, liveBytes());

      // The smallest table of such a heap, a mark bitmap, has 512 KB.
      assertThat(kept).as(collector.name()).isLessThan(128 << 10);
    }
  }

  @Test
  void aReplayThatFailsLeavesNoThreadOrFile() throws IOException, InterruptedException {
    Path trace = directory.resolve("a.trace");
    Files.writeString(trace, "+ T1 O1\n" + "x T1 O1\n".repeat(100_000));
    Set<Thread> threads = Thread.getAllStackTraces().keySet();
    try (Jvm jvm = Jvm.create("-Xmx2m")) {
      assertThatThrownBy(() -> new TraceFile(trace).run(jvm)).isInstanceOf(TraceException.class);
      long files = openFiles();
      for (int i = 0; i < 20; i++) {
        assertThatThrownBy(() -> new TraceFile(trace).run(jvm)).isInstanceOf(TraceException.class);
      }
      for (Thread parser : threadsBesides(threads)) {
        parser.join(10_000);
      }
      assertThat(threadsBesides(threads)).isEmpty();
      assertThat(openFiles()).isLessThanOrEqualTo(files);
    }
  }

  private Jvm.Builder builder(CollectorFactory collector, String heap) {
    String log = "-Xlog:gc:file=\"" + directory.resolve("gc.log") + "\"::filecount=0";
    return Jvm.builder()
        .collector(collector)
        .flags(List.of(heap, log, "-XX:ParallelGCThreshold=1k"));
  }

  /** Returns one of each thing that a program may have kept. */
  private List<Object> useAndClose(Jvm jvm, int objects) {
    try (jvm) {
      jvm.memoryBeans().register(server, "model");
      jvm.heap().addObjectListener(new ObjectListener() {});
      JvmClass type =
          jvm.methodArea().define(ClassDefinition.named("Node").field("next", "LNode;"));
      JvmThread thread = jvm.newThread("main");
      HandleScope scope = thread.openScope();
      Handle nodes = scope.allocateArray(type.arrayClass(), objects);
      for (int i = 0; i < objects; i++) {
        Handle node = scope.allocate(type);
        nodes.set(i, node);
        node.release();
      }
      jvm.heap().collect();
      return List.of(
          jvm,
          thread,
          scope.intern("text"),
          nodes.newWeakGlobal(),
          type.field("next"),
          jvm.heap().inspect(nodes),
          jvm.memoryBeans().pools(),
          jvm.directMemory().allocate(20 * objects));
    }
  }

  private static Interpreter spinningGuest() throws IOException {
    String main = SampleRunner.class.getName();
    try (InputStream in = SampleRunner.class.getResourceAsStream("SampleRunner.class")) {
      Optional<byte[]> classFile = Optional.of(in.readAllBytes());
      return Interpreter.of(Program.of(name -> classFile.filter(unused -> name.equals(main)), main))
          .nativeMethod(main + ".next", call -> call.frame().pushInt(0));
    }
  }

  private static Set<Thread> threadsBesides(Set<Thread> earlier) {
    Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
    threads.removeAll(earlier);
    return threads;
  }

  private static long liveBytesHolding(Object held) {
    try {
      return liveBytes();
    } finally {
      Reference.reachabilityFence(held);
    }
  }

  private static long liveBytes() {
    // Serial leaves some garbage in place, but for every fourth full collection.
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 4; i++) {
      System.gc();
      least = Math.min(least, bytesAfterLastCollection());
    }
    return least;
  }

  /** The current usage would also count each TLAB that a thread has taken since. */
  private static long bytesAfterLastCollection() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .map(MemoryPoolMXBean::getCollectionUsage)
        .filter(Objects::nonNull)
        .mapToLong(MemoryUsage::getUsed)
        .sum();
  }

  private static long openFiles() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? unix.getOpenFileDescriptorCount()
        : 0;
  }
}
