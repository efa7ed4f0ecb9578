package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StringsTest extends RuntimeFixture {
  @OnEveryCollector
  void anyTextSurvivesCollectionsAtEverySafepoint(String collector) {
    start(collector, "-XX:StressGCInterval=1");
    Random random = new Random(1);
    List<String> texts = new ArrayList<>(List.of("", "\0", "\u00ff", "\ud800", "a\udc00\ud800"));
    for (int i = 0; i < 60; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(i / 2, 0, i % 2 == 0 ? 0x100 : 0x10000).forEach(c -> text.append((char) c));
      texts.add(text.toString());
    }

    List<Handle> strings = texts.stream().map(scope::newString).toList();
    List<Handle> interned = texts.stream().map(scope::intern).toList();

    assertThat(strings.stream().map(Handle::readString)).isEqualTo(texts);
    for (int i = 0; i < texts.size(); i++) {
      assertThat(raw.readString(interned.get(i).raw())).isEqualTo(texts.get(i));
      assertThat(scope.intern(strings.get(i)).isSameObject(interned.get(i))).isTrue();
    }
  }

  @Test
  void stringsAreCompact() {
    assertThat(coderAndBytes("caf\u00e9")).containsExactly(0, 'c', 'a', 'f', (byte) 0xE9);
    assertThat(coderAndBytes("a\u20ac")).containsExactly(1, 'a', 0, (byte) 0xAC, 0x20);
  }

  private int[] coderAndBytes(String text) {
    Handle string = scope.newString(text);
    return IntStream.concat(
            IntStream.of(string.getInt(string.type().field("coder"))),
            Arrays.stream(intsOf(string.get(string.type().field("value")))))
        .toArray();
  }

  @Test
  void theJdksOwnStringClassServesToo() {
    try (Jvm real =
        Jvm.builder()
            .flags("-Xmx2m -XX:StressGCInterval=1")
            .bootClasses(ClassSource.runningJdk())
            .build()) {
      HandleScope own = real.newThread("main").openScope();
      for (String text : List.of("caf\u00e9", "\u20ac\ud800")) {
        Handle string = own.intern(own.newString(text));
        assertThat(string.type().classFile()).isPresent();
        assertThat(string.readString()).isEqualTo(text);
        assertThat(own.intern(text).isSameObject(string)).isTrue();
      }
    }
  }

  @Test
  void theFirstInternKeepsItsReceiver() {
    Handle early = scope.newString("quince");
    assertThat(scope.intern(early).isSameObject(early)).isTrue();
    assertThat(scope.intern("quince").isSameObject(early)).isTrue();

    Handle late = scope.newString("quince");
    assertThat(late.isSameObject(early)).isFalse();
    assertThat(scope.intern(late).isSameObject(early)).isTrue();
  }

  @OnEveryCollector
  void theTableIsWeakEvenInAYoungCollection(String collector) {
    start(collector, "");
    Handle kept = scope.intern("kept");
    GlobalHandle dropped = raw.newWeakGlobal(raw.intern("damson"));

    heap.collectYoung();

    assertThat(scope.resolve(dropped)).isNull();
    assertThat(jvm.stringTable().entries()).isOne();
    assertThat(scope.intern("kept").isSameObject(kept)).isTrue();
    Handle again = scope.newString("damson");
    assertThat(scope.intern(again).isSameObject(again)).isTrue();
  }

  @Test
  void threeMillionStringsPassThroughASmallHeap() {
    start("generational", "-Xmx16m -XX:StringTableSize=128");
    Handle first = scope.intern("0");
    for (int i = 0; i < 3_000_000; i++) {
      raw.intern(Integer.toString(i));
    }

    assertThat(jvm.stringTable().averageBucket()).isLessThanOrEqualTo(2);
    heap.collect();
    assertThat(jvm.stringTable().entries()).isOne();
    assertThat(raw.intern("0")).isEqualTo(first.raw());
  }

  @Test
  void equalHashCodesDoNotMakeLongChains() {
    start("generational", "-Xmx8m");
    List<String> texts =
        IntStream.range(1 << 14, 1 << 15)
            .mapToObj(i -> Integer.toBinaryString(i).replace("0", "Aa").replace("1", "BB"))
            .toList();
    assertThat(texts.stream().map(String::hashCode).distinct()).hasSize(1);

    List<Handle> interned = texts.stream().map(scope::intern).toList();

    assertThat(jvm.stringTable().entries()).isEqualTo(texts.size());
    assertThat(jvm.stringTable().longestBucket()).isLessThan(10);
    assertThat(interned).allMatch(string -> raw.intern(string.readString()) == string.raw());
  }

  @OnEveryCollector
  void hostThreadsAgreeOnEachString(String collector) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    try (Jvm shared = Jvm.builder().collector(collector).flags("-Xmx2m").shared().build()) {
      Callable<List<Integer>> identities =
          () -> {
            JvmThread thread = shared.newThread("worker");
            HandleScope own = thread.openScope();
            List<Integer> hashes = new ArrayList<>();
            for (int i = 0; i < 3000; i++) {
              hashes.add(own.intern("kept" + i).identityHash());
              own.intern(i + "garbage".repeat(100)).release();
            }
            return hashes;
          };
      List<Future<List<Integer>>> results = pool.invokeAll(Collections.nCopies(4, identities));

      for (Future<List<Integer>> result : results) {
        assertThat(result.get()).isEqualTo(results.get(0).get());
      }
      assertThat(shared.heap().statistics().collections()).isPositive();
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void otherObjectsAreRefused() {
    assertThatThrownBy(() -> newNode(1).readString())
        .isInstanceOf(TypeMismatchException.class)
        .hasMessage("An instance of Node is not a java.lang.String");
    assertThatThrownBy(() -> scope.intern(scope.allocate(load("java.lang.String"))))
        .hasMessageContaining("'value' is null");
    assertThat(jvm.stringTable().entries()).isZero();
  }

  @Test
  void statisticsArePrintedOnceAtClose() {
    StringBuilder output = new StringBuilder();
    Jvm.Builder builder =
        Jvm.builder().flags("-Xmx2m -XX:+PrintStringTableStatistics -XX:StringTableSize=200");
    assertThat(builder.configuration().notices()).singleElement().asString().contains("output");
    Jvm printing = builder.output(output).build();
    assertThat(printing.configuration().notices()).isEmpty();
    HandleScope own = printing.newThread("main").openScope();
    List.of("Aa", "BB", "nine chars").forEach(own::intern);
    assertThat(output).isEmpty();

    printing.close();
    printing.close();

    assertThat(output.toString())
        .isEqualTo(
            """
            StringTable statistics:
            Number of buckets       :       256 =      2048 bytes, each 8
            Number of entries       :         3 =        48 bytes, each 16
            Number of literals      :         3 =       152 bytes, avg  50.000
            Total footprint         :           =      2248 bytes
            Average bucket size     :     0.012
            Variance of bucket size :     0.019
            Std. dev. of bucket size:     0.139
            Maximum bucket size     :         2
            """);
  }
}
