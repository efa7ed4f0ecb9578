package io.jvmmemory.testkit;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.testkit.operations.Dice;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;

/** The jqwik arbitraries, for properties of your own. */
public final class JvmArbitraries {
  private static final int MAX_NODES = 200;
  private static final int MAX_EDGES = 40;

  private JvmArbitraries() {}

  /**
   * Returns definitions of a class named {@code Shape}, with fields and statics of every type. One
   * in five may be wider than the 32 words of a slot mask.
   */
  public static Arbitrary<ClassDefinition> classShapes() {
    Arbitrary<String> descriptor =
        Arbitraries.of(
            "I", "Ljava/lang/Object;", "LShape;", "[I", "J", "B", "Z", "C", "S", "F", "D");
    Arbitrary<List<String>> fields =
        Arbitraries.of(6, 6, 6, 6, 80)
            .flatMap(
                most ->
                    descriptor
                        .list()
                        .ofMaxSize(most)
                        .withSizeDistribution(RandomDistribution.uniform()));
    return Combinators.combine(fields, descriptor.list().ofMaxSize(4)).as(JvmArbitraries::define);
  }

  /** Returns graphs of up to 200 objects, with sharing, cycles, nulls and garbage. */
  public static Arbitrary<ObjectGraph> objectGraphs() {
    return Arbitraries.of(2, 4, MAX_EDGES)
        .flatMap(
            most ->
                Arbitraries.integers()
                    .between(ObjectGraph.NULL, MAX_NODES)
                    .withDistribution(RandomDistribution.uniform())
                    .list()
                    .ofMaxSize(most)
                    .list()
                    .ofMinSize(1)
                    .ofMaxSize(MAX_NODES))
        .map(
            nodes ->
                new ObjectGraph(
                    nodes.stream()
                        .map(
                            edges ->
                                edges.stream()
                                    .map(edge -> edge < 0 ? edge : edge % nodes.size())
                                    .toList())
                        .toList()));
  }

  /**
   * Returns tiny heaps of every layout that the suite's collector accepts, with the flags that
   * change how it behaves. They shrink towards the default layout.
   */
  public static Arbitrary<HeapSetup> heapLayouts(ConformanceSuite suite) {
    return Combinators.combine(
            Arbitraries.of(new HeapSetups(suite).families()),
            Arbitraries.randomValue(Random::nextLong))
        .as((family, seed) -> family.tiny(new Dice(seed)));
  }

  /**
   * Returns programs of the suite's operations on tiny heaps, which shrink as the suite's own do.
   * Pass them to {@link ConformanceSuite#run(MutatorProgram)}.
   */
  public static Arbitrary<MutatorProgram> programs(ConformanceSuite suite) {
    List<HeapSetups.Family> families = new HeapSetups(suite).families();
    return Arbitraries.fromGenerator(
        random -> {
          Dice dice = new Dice(random.nextLong());
          return new ShrinkableProgram(
              Programs.draw(dice, dice.among(families)::tiny, suite.operations()), suite.flags());
        });
  }

  private static ClassDefinition define(List<String> fields, List<String> statics) {
    ClassDefinition definition = ClassDefinition.named("Shape");
    for (int i = 0; i < fields.size(); i++) {
      definition.field("f" + i, fields.get(i));
    }
    for (int i = 0; i < statics.size(); i++) {
      definition.staticField("s" + i, statics.get(i));
    }
    return definition;
  }
}
