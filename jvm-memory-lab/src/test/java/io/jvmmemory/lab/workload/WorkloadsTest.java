package io.jvmmemory.lab.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WorkloadsTest {
  private static final long SEED = 7;

  static Stream<Arguments> workloadsThatFillTheHeap() {
    return onEveryCollector(
        expect(Workloads.binaryTrees(12), binaryTrees(12)),
        expect(Workloads.gcBench(11), gcBench(11)),
        expect(Workloads.lruCache(2_000, 50_000, SEED), lruCache(2_000, 50_000)),
        expect(Workloads.fragmenting(1_000, 30_000, SEED), fragmenting(1_000, 30_000)),
        expect(Workloads.cyclicGraphs(50, 1_500, SEED), cyclicGraphs(50, 1_500)),
        expect(Workloads.longList(30_000, 6), longList(30_000, 6)));
  }

  static Stream<Arguments> tinyWorkloads() {
    return onEveryCollector(
        expect(Workloads.binaryTrees(4), binaryTrees(4)),
        expect(Workloads.gcBench(4), gcBench(4)),
        expect(Workloads.lruCache(10, 300, SEED), lruCache(10, 300)),
        expect(Workloads.fragmenting(10, 300, SEED), fragmenting(10, 300)),
        expect(Workloads.cyclicGraphs(2, 5, SEED), cyclicGraphs(2, 5)),
        expect(Workloads.longList(100, 2), longList(100, 2)));
  }

  @ParameterizedTest
  @MethodSource("workloadsThatFillTheHeap")
  void matchesPlainJavaAndRunsAgain(String collector, Expectation expected) {
    try (Jvm jvm = Jvm.builder().flags("-Xmx2m").collector(collector).build()) {
      assertThat(expected.workload().run(jvm)).isEqualTo(expected.checksum());
      assertThat(jvm.heap().statistics().collections()).isPositive();

      long survivors = jvm.heap().collect().survivors();
      assertThat(expected.workload().run(jvm)).isEqualTo(expected.checksum());
      assertThat(jvm.heap().collect().survivors()).isEqualTo(survivors);
    }
  }

  @ParameterizedTest
  @MethodSource("tinyWorkloads")
  void holdsNoReferenceAcrossASafepoint(String collector, Expectation expected) {
    try (Jvm jvm =
        Jvm.builder().flags("-Xmx2m -XX:StressGCInterval=1").collector(collector).build()) {
      assertThat(expected.workload().run(jvm)).isEqualTo(expected.checksum());
      assertThat(jvm.heap().statistics().collections()).isGreaterThan(100);
    }
  }

  @Test
  void refusesSizesOutOfRange() {
    assertThatThrownBy(() -> Workloads.binaryTrees(31))
        .hasMessageContaining("depth must be from 4");
    assertThatThrownBy(() -> Workloads.longList(0, 1))
        .hasMessageContaining("length must be from 1");
    assertThatThrownBy(() -> Workloads.standard(Double.NaN, SEED)).hasMessageContaining("scale");
  }

  record Expectation(Workload workload, long checksum) {}

  private static Expectation expect(Workload workload, long checksum) {
    return new Expectation(workload, checksum);
  }

  private static Stream<Arguments> onEveryCollector(Expectation... all) {
    return Jvm.collectors().stream()
        .filter(gc -> gc.capabilities().contains(Capability.COMPLETE))
        .flatMap(
            gc ->
                Stream.of(all)
                    .map(each -> Arguments.of(gc.name(), Named.of(each.workload().name(), each))));
  }

  /** The sum over all nodes of height + 1. */
  private static long treeWeight(int depth) {
    return (4L << depth) - depth - 3;
  }

  private static long binaryTrees(int maxDepth) {
    long sum = treeWeight(maxDepth + 1) + treeWeight(maxDepth);
    for (int depth = 4; depth <= maxDepth; depth += 4) {
      sum += (16L << (maxDepth - depth)) * treeWeight(depth);
    }
    return sum;
  }

  private static long gcBench(int maxDepth) {
    long stretchNodes = (8L << maxDepth) - 1;
    long sum =
        treeWeight(maxDepth + 2) + treeWeight(maxDepth) + stretchNodes * (stretchNodes - 1) / 2;
    for (int depth = 4; depth <= maxDepth; depth += 2) {
      sum += 2 * (2 * stretchNodes / ((2L << depth) - 1)) * treeWeight(depth);
    }
    return sum;
  }

  private static long lruCache(int capacity, int lookups) {
    Map<Integer, Integer> loadTimes = new LinkedHashMap<>(16, 0.75f, true);
    SplittableRandom random = new SplittableRandom(SEED);
    long checksum = 0;
    for (int time = 0; time < lookups; time++) {
      int key = random.nextInt(1 + random.nextInt(4 * capacity));
      loadTimes.putIfAbsent(key, time);
      checksum = 31 * checksum + loadTimes.get(key);
      if (loadTimes.size() > capacity) {
        loadTimes.remove(loadTimes.keySet().iterator().next());
      }
    }
    return checksum;
  }

  private static long fragmenting(int liveArrays, int allocations) {
    Map<Integer, Integer> summaries = new HashMap<>();
    SplittableRandom random = new SplittableRandom(SEED);
    long checksum = 0;
    for (int serial = 0; serial < allocations; serial++) {
      int lastIndex = random.nextInt(serial % 256 == 0 ? 8192 : serial % 16 == 0 ? 512 : 32);
      Integer replaced = summaries.put(random.nextInt(liveArrays), lastIndex + serial);
      checksum = replaced == null ? checksum : 31 * checksum + replaced;
    }
    return checksum;
  }

  private static long cyclicGraphs(int liveGraphs, int graphs) {
    long[] summaries = new long[liveGraphs];
    SplittableRandom random = new SplittableRandom(SEED);
    long checksum = 0;
    for (int i = 0; i < graphs; i++) {
      int index = random.nextInt(liveGraphs);
      checksum = 31 * checksum + summaries[index];
      int size = 1 + random.nextInt(256);
      summaries[index] = 0;
      for (int vertex = 0; vertex < size; vertex++) {
        summaries[index] = 31 * summaries[index] + random.nextInt(size);
      }
    }
    return checksum;
  }

  private static long longList(int length, int rounds) {
    return LongStream.range(0, rounds)
        .flatMap(round -> LongStream.range(round, round + length))
        .reduce(0, (checksum, value) -> 31 * checksum + value);
  }
}
