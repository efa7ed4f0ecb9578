package io.jvmmemory.benchmarks.suite;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.harness.CollectorChoice;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.harness.Host;
import io.jvmmemory.benchmarks.harness.Side;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.lab.dump.HeapDump;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Collects the heap of a real application, all of it alive: HotSpot the heap itself, and the model
 * a dump of it. The application is this library, with the classes of {@code java.*} loaded. The
 * unit is one collection.
 */
public class RealHeap extends Comparison {
  @Benchmark
  public void baseline(Plain plain) {
    plain.host.collectFully();
  }

  @Benchmark
  @Fork(value = 1, jvmArgsAppend = "-Xmx3g")
  public CollectionEvent model(Model model) {
    CollectionEvent event = model.jvm.heap().collect();
    // The dump holds a few objects that no root in it reaches.
    Expect.between("survivors", model.objects * 99 / 100, 2 * model.objects, event.survivors());
    return event;
  }

  private static Jvm startApplication() throws IOException {
    Jvm jvm = Jvm.builder().flags("-Xmx8m").bootClasses(ClassSource.runningJdk()).build();
    try (ModuleReader reader = ModuleFinder.ofSystem().find("java.base").orElseThrow().open();
        Stream<String> files = reader.list()) {
      files
          .filter(file -> file.startsWith("java/") && file.endsWith(".class"))
          .sorted()
          .map(file -> file.substring(0, file.lastIndexOf('.')).replace('/', '.'))
          .forEach(jvm.methodArea()::load);
    }
    return jvm;
  }

  /** The application itself. */
  public static class Plain extends Side {
    final Host host = new Host();
    private Jvm application;

    @Setup
    public void start() throws IOException {
      application = startApplication();
    }

    @TearDown
    public void close() {
      application.close();
    }
  }

  /** Its dump in a model JVM. */
  public static class Model extends Side {
    @Param({"GENERATIONAL", "MARK_SWEEP", "COPYING", "MARK_COMPACT", "IMMIX"})
    public CollectorChoice collector;

    Jvm jvm;
    long objects;

    @Setup
    public void start() throws IOException {
      Path directory = Files.createTempDirectory("benchmark");
      Path file = directory.resolve("application.hprof");
      try (Jvm application = startApplication()) {
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .dumpHeap(file.toString(), /* live= */ true);
        HeapDump dump = HeapDump.read(file);
        objects = dump.objects();
        jvm = collector.create(heapSize());
        dump.load(jvm);
      } finally {
        Files.deleteIfExists(file);
        Files.delete(directory);
      }
    }

    @TearDown
    public void close() {
      jvm.close();
    }
  }
}
