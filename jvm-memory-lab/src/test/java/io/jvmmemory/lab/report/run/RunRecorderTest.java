package io.jvmmemory.lab.report.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.lab.report.Report;
import io.jvmmemory.lab.workload.Workloads;
import io.jvmmemory.thread.HandleScope;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RunRecorderTest {
  static Stream<String> collectors() {
    return Jvm.collectors().stream().map(CollectorFactory::name);
  }

  @ParameterizedTest
  @MethodSource("collectors")
  void mapsAgreeWithTheCollectorsCountsAndChangeNothing(String collector) {
    Jvm.Builder builder =
        Jvm.builder().collector(collector).flags(collector.equals("no-op") ? "-Xmx32m" : "-Xmx2m");
    List<String> unobserved = new ArrayList<>();
    try (Jvm jvm = builder.build()) {
      jvm.heap().addListener(event -> unobserved.add(event.toString()));
      Workloads.fragmenting(200, 25_000, 1).run(jvm);
    }
    List<String> observed = new ArrayList<>();
    RunRecorder recorder;
    try (Jvm jvm = builder.build();
        RunRecorder open = RunRecorder.start(jvm)) {
      recorder = open;
      jvm.heap().addListener(event -> observed.add(event.toString()));
      Workloads.fragmenting(200, 25_000, 1).run(jvm);
    }

    assertThat(observed).isEqualTo(unobserved);
    assertThat(observed.isEmpty()).isEqualTo(collector.equals("no-op"));
    JsonNode run = dataOf(recorder);
    assertThat(run.get("collections").asInt()).isEqualTo(observed.size());
    assertThat(run.findValues("states")).isNotEmpty();
    run.findValues("states").forEach(states -> states.forEach(RunRecorderTest::checkState));
  }

  private static void checkState(JsonNode state) {
    long used = 0;
    for (JsonNode map : state.get("spaces")) {
      long spaceUsed = map.at("/usage/usedBytes").asLong();
      long cellBytes = map.get("cellBytes").asLong();
      String fill = map.get("fill").asText();
      long levels = fill.chars().mapToLong(digit -> Character.digit(digit, 36)).sum();
      assertThat(spaceUsed)
          .isBetween((levels - fill.length()) * cellBytes / 35, levels * cellBytes / 35);
      used += spaceUsed;
    }
    assertThat(state.get("amounts").findValues("bytes").stream().mapToLong(JsonNode::asLong).sum())
        .isEqualTo(used);
  }

  @Test
  void aLongRunIsSampledButKeepsItsPeakAndItsRareCollections() {
    try (Jvm jvm = Jvm.create("-Xmx2m");
        RunRecorder recorder = RunRecorder.start(jvm)) {
      List<CollectionEvent> full = new ArrayList<>();
      for (int i = 0; i < 5000; i++) {
        if (i == 3333) {
          try (HandleScope scope = jvm.newThread("main").openScope()) {
            scope.allocateArray(jvm.methodArea().load("[B"), 300_000);
          }
          full.add(jvm.heap().collect());
        }
        jvm.heap().collectYoung();
      }

      JsonNode run = dataOf(recorder);
      List<Long> ids = run.get("frames").findValues("id").stream().map(JsonNode::asLong).toList();
      assertThat(ids).isSorted().hasSizeBetween(64, 130).contains(0L, full.get(0).id());
      assertThat(ids.get(ids.size() - 1)).isGreaterThan(4900);
      assertThat(run.get("points").size()).isLessThan(5200);
      assertThat(run.get("points").findValues("heap")).anyMatch(heap -> heap.asLong() > 300_000);
    }
  }

  @Test
  @Tag("acceptance")
  void longNamesCannotMakeItLarge() {
    try (Jvm jvm = Jvm.create("-Xmx2m");
        RunRecorder recorder = RunRecorder.start(jvm);
        HandleScope scope = jvm.newThread("main").openScope()) {
      for (int i = 0; i < 10; i++) {
        String name = i + "<".repeat(1000);
        JvmClass type =
            jvm.methodArea()
                .newLoader(name, jvm.methodArea().bootLoader())
                .define(ClassDefinition.named(name));
        for (int n = 0; n < 100; n++) {
          scope.allocate(type);
        }
      }
      for (int i = 0; i < 128; i++) {
        jvm.heap().collectYoung();
        jvm.heap().collect();
      }

      assertThat(Report.bytesOf(recorder.data())).isBetween(1_000_000, 4_000_000);
    }
  }

  private static JsonNode dataOf(RunRecorder recorder) {
    return new ObjectMapper().valueToTree(recorder.data());
  }
}
