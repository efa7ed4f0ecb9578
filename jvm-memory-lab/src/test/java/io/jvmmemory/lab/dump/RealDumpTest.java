package io.jvmmemory.lab.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.options.JvmOptions;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shark.CloseableHeapGraph;
import shark.HeapField;
import shark.HeapObject;
import shark.HprofHeapGraph;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.ClassDumpRecord;
import shark.HprofRecordTag;

/** Dumps of the JDK that runs the tests, with the live set that Shark finds in them. */
class RealDumpTest {
  @TempDir Path directory;

  @Test
  void aSmallApplication() throws IOException, URISyntaxException {
    runApplication(1000);
    HeapDump dump = check(directory.resolve("all.hprof"), Jvm.collectors().subList(0, 1));
    assertThat(dump.objects()).isGreaterThan(10_000);
    assertThat(HeapDump.isDump(directory.resolve("packed"))).isTrue();
    assertThat(HeapDump.read(directory.resolve("packed")).objects()).isGreaterThan(10_000);
  }

  @Test
  @Tag("acceptance")
  void overAMillionObjectsOnEveryCollector() throws IOException, URISyntaxException {
    runApplication(300_000);
    assertThat(check(directory.resolve("all.hprof"), Jvm.collectors()).objects())
        .isGreaterThan(1_000_000);

    Path unpacked = directory.resolve("unpacked.hprof");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(directory.resolve("packed")))) {
      Files.copy(in, unpacked);
    }
    try (Jvm jvm = Jvm.create("-Xmx128m")) {
      assertThat(HeapDump.read(directory.resolve("packed")).run(jvm))
          .isEqualTo(HeapDump.read(unpacked).run(jvm));
    }
  }

  private static HeapDump check(Path file, List<CollectorFactory> collectors) throws IOException {
    long[] expected = reachableForShark(file);
    HeapDump dump = HeapDump.read(file);
    assertThat(dump.objects()).isGreaterThan(expected.length);
    Set<LiveSet> results = new HashSet<>();
    for (CollectorFactory collector : collectors) {
      try (Jvm jvm =
              Jvm.builder()
                  .collector(collector)
                  .option(JvmOptions.MAX_HEAP_SIZE, dump.suggestedHeapBytes())
                  .build();
          LoadedHeap loaded = dump.load(jvm)) {
        jvm.heap().collect();
        DumpCensus census = loaded.census();
        assertThat(Arrays.mismatch(census.ids().sorted().toArray(), expected))
            .as(collector.name())
            .isEqualTo(-1);
        results.add(census.result());
        if (jvm.configuration().capabilities().contains(Capability.COMPLETE)) {
          assertThat(objectsIn(jvm)).as(collector.name()).isEqualTo(expected.length);
        }
      }
    }
    assertThat(results).hasSize(1);
    assertThat(results.iterator().next().classes())
        .filteredOn(live -> live.name().equals(DumpedApplication.Twin.class.getName()))
        .extracting(LiveSet.LiveClass::objects)
        .containsExactly(1L, 1L);
    return dump;
  }

  private static long objectsIn(Jvm jvm) {
    long[] count = {0};
    for (SpaceUsage space : jvm.heap().usage()) {
      jvm.heap()
          .forEachObject(
              space.name(), object -> count[0] += object.mirroredClass().isEmpty() ? 1 : 0);
    }
    return count[0];
  }

  private static long[] reachableForShark(Path file) throws IOException {
    try (CloseableHeapGraph graph =
        HprofHeapGraph.Companion.openHeapGraph(
            file.toFile(), null, HprofRecordTag.Companion.getRootTags())) {
      Deque<Long> pending = new ArrayDeque<>();
      graph.getGcRoots().forEach(root -> pending.add(root.getId()));
      graph.getClasses().iterator().forEachRemaining(type -> pending.add(type.getObjectId()));
      Set<Long> seen = new HashSet<>();
      LongStream.Builder live = LongStream.builder();
      while (!pending.isEmpty()) {
        long id = pending.pop();
        HeapObject object = seen.add(id) ? graph.findObjectByIdOrNull(id) : null;
        if (object instanceof HeapObject.HeapClass type) {
          ClassDumpRecord record = type.readRecord();
          pending.addAll(
              List.of(
                  record.getClassLoaderId(),
                  record.getSignersId(),
                  record.getProtectionDomainId()));
          type.readStaticFields().iterator().forEachRemaining(field -> follow(field, pending));
        } else if (object != null) {
          live.add(id);
          if (object instanceof HeapObject.HeapInstance instance) {
            instance.readFields().iterator().forEachRemaining(field -> follow(field, pending));
          } else if (object instanceof HeapObject.HeapObjectArray array) {
            Arrays.stream(array.readRecord().getElementIds()).forEach(pending::push);
          }
        }
      }
      return live.build().sorted().toArray();
    }
  }

  private static void follow(HeapField field, Deque<Long> pending) {
    if (field.getValue().isNonNullReference()) {
      pending.push(field.getValue().getAsObjectId());
    }
  }

  /** The file {@code packed} is in the form of {@code jcmd GC.heap_dump -gz}: many members. */
  private void runApplication(int entries) throws IOException, URISyntaxException {
    Path classes =
        Path.of(
            DumpedApplication.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:+HeapDumpOnOutOfMemoryError",
                "-XX:HeapDumpGzipLevel=1",
                "-XX:HeapDumpPath=" + directory.resolve("packed"),
                "-cp",
                classes.toString(),
                DumpedApplication.class.getName(),
                directory.resolve("all.hprof").toString(),
                Integer.toString(entries))
            .redirectErrorStream(true)
            .start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .contains("Heap dump file created");
  }
}
