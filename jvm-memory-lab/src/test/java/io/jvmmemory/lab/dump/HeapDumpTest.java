package io.jvmmemory.lab.dump;

import static io.jvmmemory.lab.dump.Hprof.BYTE;
import static io.jvmmemory.lab.dump.Hprof.INT;
import static io.jvmmemory.lab.dump.Hprof.LONG;
import static io.jvmmemory.lab.dump.Hprof.REFERENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.Root;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dumps that are built by hand, with what real ones have only now and then. */
class HeapDumpTest {
  private static final int SEGMENT = 0x1c;
  private static final int END = 0x2c;

  @TempDir Path directory;

  /** Objects 100 to 107 are alive, and 200 and 201 are a dead cycle. */
  private static byte[] awkward(int idBytes) {
    Hprof objects = new Hprof(idBytes);
    objects.put(1, 0xff).ids(100).put(1, 0x01).ids(999, 0); // the second root dangles
    objects.startInstance(100, 3, 4 + 2 * idBytes).put(4, -5).ids(101, 998);
    objects.put(1, 0x22).ids(101).put(4, 0, 4).ids(5, 102, 0, 3, 104);
    objects.startInstance(102, 4, idBytes).ids(103); // only a weak reference leads to 103
    objects.startArray(103, BYTE, 3).put(1, 1, -2, 3);
    objects.startInstance(104, 6, 0);
    objects.startArray(105, LONG, 0).startInstance(106, 1, 0).startInstance(107, 1, 0);
    objects.startInstance(200, 2, idBytes).ids(201).startInstance(201, 2, idBytes).ids(200);
    Hprof classes = new Hprof(idBytes);
    classes.startClass(3, 2, 106).put(2, 1).field(50, REFERENCE).ids(105);
    classes.put(2, 2).field(50, INT).field(50, REFERENCE);
    classes.startClass(2, 1, 0).put(2, 0, 1).field(50, REFERENCE);
    classes.startClass(1, 0, 0).put(2, 1).field(52, REFERENCE).ids(107).put(2, 0);
    classes.startClass(4, 1, 0).put(2, 0, 1).field(51, REFERENCE);
    classes.startClass(5, 1, 0).put(2, 0, 0).startClass(6, 1, 0).put(2, 0, 0);
    return new Hprof(idBytes)
        .header()
        .record(SEGMENT, objects)
        .className(1, "java/lang/Object")
        .className(2, "a/Same")
        .className(3, "a/Same")
        .className(4, "java/lang/ref/WeakReference")
        .className(5, "[Ljava/lang/Runnable;")
        .className(6, "a/B$$Lambda+0x0800/𝒳")
        .name(50, "x")
        .name(51, "referent")
        .name(52, "<resolved_references>")
        .record(SEGMENT, classes)
        .record(END, 0)
        .toBytes();
  }

  @ParameterizedTest
  @MethodSource("io.jvmmemory.lab.dump.WrittenDumpTest#collectors")
  void referentsLiveOnEveryCollectorEvenIfItRunsDuringTheLoad(String collector) throws IOException {
    String flags = "-Xmx4m -XX:StressGCInterval=1 -XX:+VerifyAfterGC";
    try (Jvm jvm = Jvm.builder().collector(collector).flags(flags).build();
        LoadedHeap loaded = read(awkward(8)).load(jvm)) {
      jvm.heap().collect();
      assertThat(loaded.census().ids())
          .containsExactlyInAnyOrder(100L, 101L, 102L, 103L, 104L, 105L, 106L, 107L);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 8})
  void valuesAndNamesSurvive(int idBytes) throws IOException {
    HeapDump dump = read(awkward(idBytes));
    assertThat(dump.objects()).isEqualTo(10);
    assertThat(dump.classes()).isEqualTo(6);
    try (Jvm jvm = Jvm.create("-Xmx2m")) {
      try (LoadedHeap loaded = dump.load(jvm)) {
        assertThat(loaded.danglingReferences()).isEqualTo(2);
        assertThat(loaded.liveSet().classes())
            .extracting(
                LiveSet.LiveClass::name, LiveSet.LiveClass::objects, LiveSet.LiveClass::bytes)
            .contains(
                tuple("a.Same", 1L, 24L),
                tuple("java.lang.Runnable[]", 1L, 32L),
                tuple("byte[]", 1L, 24L),
                tuple("a.B$$Lambda+0x0800.𝒳", 1L, 16L));
        HeapObject first =
            jvm.heap().roots().stream()
                .map(Root::object)
                .filter(object -> object.type().name().equals("a.Same#2"))
                .findFirst()
                .orElseThrow();
        JvmField[] fields = first.type().instanceFields().toArray(JvmField[]::new);
        assertThat(first.reference(fields[0])).isNull();
        assertThat(first.bits(fields[1])).isEqualTo(-5);
        HeapObject weak = first.reference(fields[2]).reference(0);
        assertThat(weak.reference(weak.type().field("referent")).bits(1)).isEqualTo(-2);
      }
      assertThat(jvm.heap().collect().survivors()).as("mirrors").isEqualTo(6);
      assertThat(dump.run(jvm)).isEqualTo(dump.run(jvm));
    }
  }

  @Test
  void theLiveSetNoticesAChangedHeap() throws IOException {
    try (Jvm jvm = Jvm.create("-Xmx2m");
        LoadedHeap loaded = read(awkward(8)).load(jvm)) {
      var type = jvm.methodArea().loaders().get(1).load("a.Same#2");
      var raw = jvm.newThread("vandal").raw();
      raw.setReference(raw.mirror(type), type.field("x"), 0);
      assertThatThrownBy(loaded::liveSet).hasMessageContaining("reference to 0x69");
    }
  }

  @Test
  void everyTruncationNamesTheOffset() throws IOException {
    byte[] whole = awkward(4);
    for (int length = 0; length < whole.length; length++) {
      byte[] part = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> read(part))
          .isInstanceOf(DumpException.class)
          .hasMessageStartingWith(
              directory.resolve("a.hprof") + ": offset " + length + ": truncated");
    }
  }

  @Test
  void gzipMayHaveMembersButNotEndEarly() throws IOException {
    byte[] whole = awkward(8);
    Path file = directory.resolve("members");
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int from = 0; from < whole.length; from += 500) {
        out.write(Hprof.gzip(Arrays.copyOfRange(whole, from, Math.min(from + 500, whole.length))));
      }
    }
    assertThat(HeapDump.read(file).objects()).isEqualTo(10);
    byte[] packed = Files.readAllBytes(file);
    for (int length = 2; length < packed.length; length++) {
      byte[] part = Arrays.copyOf(packed, length);
      assertThatThrownBy(() -> read(part)).hasMessageMatching(".*: offset \\d+.*truncated.*");
    }
  }

  @Test
  void aMutationLoadsOrNamesAnOffset() throws IOException {
    Random random = new Random(7);
    int loaded = 0;
    int trials = 1000;
    try (Jvm jvm = Jvm.create("-Xmx4m")) {
      for (int trial = 0; trial < trials; trial++) {
        byte[] bytes = awkward(trial % 2 == 0 ? 4 : 8);
        for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
          bytes[random.nextInt(bytes.length)] =
              (byte) random.nextInt(random.nextBoolean() ? 12 : 256);
        }
        try {
          read(bytes).run(jvm);
          loaded++;
        } catch (DumpException e) {
          assertThat(e).hasMessageContaining("a.hprof: offset ");
        }
      }
    }
    assertThat(loaded).isBetween(trials / 10, trials * 9 / 10);
  }

  @Test
  void aClaimedLengthCostsNothing() {
    Hprof start = new Hprof(8).header().record(SEGMENT, 0xffff_ffffL);
    assertThatThrownBy(() -> read(start.startArray(1, LONG, 500_000_000).toBytes()))
        .hasMessageEndingWith("offset 58: truncated: the file ends within the record at offset 40");
  }

  @Test
  void superclassesInACycleAreRefused() {
    Hprof classes = new Hprof(4).startClass(1, 2, 0).put(2, 0, 0).startClass(2, 1, 0).put(2, 0, 0);
    assertThatThrownBy(
            () -> read(new Hprof(4).header().record(SEGMENT, classes).record(END, 0).toBytes()))
        .hasMessageContaining("offset 40: the superclasses form a cycle");
  }

  @Test
  @Tag("acceptance")
  void aRecordOfOverTwoGigabytesIsReadAndWrittenAgain() throws IOException {
    // Ids take twice the room of references, so the heap can be half the size of the record.
    int length = 270 << 20;
    long recordBytes = 25 + 8L * length + 8;
    Path file = directory.resolve("large.hprof.gz");
    try (OutputStream out = Files.newOutputStream(file)) {
      Hprof start = new Hprof(8).header().record(SEGMENT, 9 + recordBytes).put(1, 0xff).ids(1);
      out.write(Hprof.gzip(start.put(1, 0x22).ids(1).put(4, 0, length + 1).ids(0).toBytes()));
      byte[] nulls = Hprof.gzip(new byte[8 << 20]);
      for (int i = 0; i < length >> 20; i++) {
        out.write(nulls);
      }
      Hprof last = new Hprof(8).ids(2).record(SEGMENT, new Hprof(8).startArray(2, INT, 0));
      out.write(Hprof.gzip(last.record(END, 0).toBytes()));
    }
    Path again = directory.resolve("again.hprof");
    try (Jvm jvm = Jvm.builder().collector("mark-compact").flags("-Xmx1100m").build()) {
      try (LoadedHeap loaded = HeapDump.read(file).load(jvm)) {
        assertThat(loaded.liveSet().objects()).isEqualTo(2);
        jvm.heap().dump(again);
      }
      assertThat(Files.size(again)).isGreaterThan(recordBytes);
      assertThat(HeapDump.read(again).load(jvm).liveSet().classes())
          .contains(new LiveSet.LiveClass("int[]", 1, 16));
    }
  }

  private HeapDump read(byte[] bytes) throws IOException {
    return HeapDump.read(Files.write(directory.resolve("a.hprof"), bytes));
  }
}
