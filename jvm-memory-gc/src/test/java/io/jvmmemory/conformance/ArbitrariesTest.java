package io.jvmmemory.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.testkit.ConformanceSuite;
import io.jvmmemory.testkit.HeapSetup;
import io.jvmmemory.testkit.JvmArbitraries;
import io.jvmmemory.testkit.MutatorProgram;
import io.jvmmemory.testkit.ObjectGraph;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** Properties that a user could write with the kit's arbitraries. */
@PropertyDefaults(tries = 50)
@StatisticsReport(onFailureOnly = true)
class ArbitrariesTest {
  private final ConformanceSuite suite = ConformanceSuite.of("generational");

  @Property(seed = "1")
  void aGraphKeepsItsShape(@ForAll("graphs") ObjectGraph graph) {
    try (Jvm jvm = Jvm.create("-Xmx2m -XX:StressGCInterval=7");
        HandleScope scope = jvm.newThread("main").openScope()) {
      Handle root = graph.allocate(jvm, scope);
      assertThat(jvm.heap().collect().survivors()).isEqualTo(graph.reachable().nodes().size());
      assertThat(ObjectGraph.read(root)).isEqualTo(graph.reachable());
    }
  }

  @Provide
  Arbitrary<ObjectGraph> graphs() {
    return JvmArbitraries.objectGraphs();
  }

  @Example
  void theReachablePartIsRenumbered() {
    ObjectGraph graph = new ObjectGraph(List.of(List.of(2, -1), List.of(0), List.of(2, 0)));
    assertThat(graph.reachable().nodes()).containsExactly(List.of(1, -1), List.of(1, 0));
  }

  @Property(seed = "2", tries = 100)
  void anInstanceHasRoomForItsFields(@ForAll("shapes") ClassDefinition shape) {
    try (Jvm jvm = Jvm.create("-Xmx2m");
        HandleScope scope = jvm.newThread("main").openScope()) {
      JvmClass type = jvm.methodArea().define(shape);
      long bytes = scope.allocate(type).sizeBytes();
      assertThat(bytes)
          .isGreaterThanOrEqualTo(
              12 + type.instanceFields().stream().mapToInt(field -> field.type().bytes()).sum());
      Statistics.label("wide")
          .collect(bytes > 128)
          .coverage(share -> share.check(true).count(count -> count > 2));
    }
  }

  @Provide
  Arbitrary<ClassDefinition> shapes() {
    return JvmArbitraries.classShapes();
  }

  @Property(seed = "3")
  void aTinyHeapStarts(@ForAll("heaps") HeapSetup setup) {
    try (Jvm jvm = setup.builder().build()) {
      HeapGeometry geometry = jvm.configuration().geometry();
      assertThat(geometry.reservedBytes()).isLessThan(64 << 10);
      Statistics.label("generations")
          .collect(geometry.generations().size())
          .coverage(share -> share.check(4).count(count -> count > 0));
    }
  }

  @Provide
  Arbitrary<HeapSetup> heaps() {
    return JvmArbitraries.heapLayouts(suite);
  }

  @Property(seed = "4", tries = 20)
  void aProgramEndsWithAFullCollection(@ForAll("programs") MutatorProgram program) {
    assertThat(suite.run(program).fullCollections()).isPositive();
  }

  @Provide
  Arbitrary<MutatorProgram> programs() {
    return JvmArbitraries.programs(suite);
  }

  @Example
  void aProgramOffersJqwikShorterOnes() {
    Shrinkable<MutatorProgram> program = programs().generator(1).next(new Random(5));
    int length = program.value().operations().size();
    assertThat(program.shrink().limit(20).map(shorter -> shorter.value().operations().size()))
        .hasSize(20)
        .allMatch(size -> size < length);
  }
}
