package io.jvmmemory.conformance;

import static io.jvmmemory.conformance.Installed.installed;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.collector.Space;
import io.jvmmemory.collector.WriteBarrier;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.testkit.ConformanceFailure;
import io.jvmmemory.testkit.ConformanceSuite;
import io.jvmmemory.testkit.inspection.Inspector;
import io.jvmmemory.testkit.snapshot.HeapCamera;
import io.jvmmemory.testkit.snapshot.Transition;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The programs catch collectors that are one small change away from a working one. */
class BrokenCollectorsTest {
  @Test
  void anArrayCopyThatSkipsTheBarrier() {
    CollectorFactory broken =
        withBarrier(
            barrier -> replacing(WriteBarrier.class, barrier, "beforeCopy", arguments -> null));

    assertThat(smallestFailure(broken)).hasMessageContaining("new CopyElements(");
  }

  @Test
  void aBarrierThatForgetsStores() {
    CollectorFactory broken =
        withBarrier(
            barrier -> replacing(WriteBarrier.class, barrier, "beforeStore", arguments -> null));

    assertThat(smallestFailure(broken).rule())
        .isIn(Inspector.EDGES_ARE_REMEMBERED, HeapCamera.NO_DANGLING_REFERENCE, Transition.SAFETY);
  }

  @Test
  void aCollectorThatLosesHashes() {
    CollectorFactory broken =
        withPauses(
            "copying",
            (context, collector, pause) ->
                collector.collect(
                    beforeClosing(
                        pause,
                        () ->
                            forEachObject(
                                context,
                                collector,
                                object -> context.memory().store(object + Memory.HASH_WORD, 0)))));

    ConformanceFailure failure = smallestFailure(broken);

    assertThat(failure.rule()).isEqualTo(Transition.SAFETY);
    assertThat(failure).hasMessageContaining("new Hash(");
  }

  @Test
  void aCollectorThatMiscountsSurvivors() {
    CollectorFactory broken =
        withPauses(
            "mark-compact",
            (context, collector, pause) ->
                collector.collect(
                    replacing(
                        Pause.class,
                        pause,
                        "begin",
                        begun -> {
                          Cycle cycle = pause.begin((CollectionKind) begun[0]);
                          cycle.countSurvivors(1, 0);
                          return cycle;
                        })));

    assertThat(smallestFailure(broken).rule()).isEqualTo("SURVIVOR_COUNT");
  }

  @Test
  void aCollectorThatFreesNothing() {
    CollectorFactory broken =
        withPauses(
            "mark-sweep", (context, collector, pause) -> pause.begin(CollectionKind.FULL).close());

    assertThat(smallestFailure(broken).rule()).isIn("COMPLETENESS", "SURVIVOR_COUNT");
  }

  @Test
  void aCollectorThatMovesWithoutSayingSo() {
    CollectorFactory broken =
        replacing(
            CollectorFactory.class,
            installed("mark-compact"),
            "capabilities",
            arguments -> Set.of());

    assertThat(smallestFailure(broken).rule()).isEqualTo("ADDRESSES_STAY");
  }

  @Test
  void aCollectorThatReordersButClaimsNotTo() {
    CollectorFactory broken =
        replacing(
            CollectorFactory.class,
            installed("copying"),
            "capabilities",
            arguments -> Set.of(Capability.MOVING, Capability.ORDER_PRESERVING));

    assertThat(smallestFailure(broken).rule()).isEqualTo("ORDER_IS_KEPT");
  }

  private static ConformanceFailure smallestFailure(CollectorFactory broken) {
    ConformanceFailure failure = ConformanceSuite.of(broken).run().failure().orElseThrow();
    assertThat(failure.program().orElseThrow().operations()).hasSizeLessThanOrEqualTo(20);
    return failure;
  }

  private interface PauseHandler {
    void collect(CollectorContext context, Collector collector, Pause pause);
  }

  private static CollectorFactory withPauses(String name, PauseHandler handler) {
    return replacing(
        CollectorFactory.class,
        installed(name),
        "create",
        created -> {
          CollectorContext context = (CollectorContext) created[0];
          Collector collector = installed(name).create(context);
          return replacing(
              Collector.class,
              collector,
              "collect",
              arguments -> {
                handler.collect(context, collector, (Pause) arguments[0]);
                return null;
              });
        });
  }

  private static CollectorFactory withBarrier(UnaryOperator<WriteBarrier> fault) {
    CollectorFactory working = installed("generational");
    return replacing(
        CollectorFactory.class,
        working,
        "create",
        created -> {
          CollectorContext context = (CollectorContext) created[0];
          return working.create(
              replacing(
                  CollectorContext.class,
                  context,
                  "watchStoresBelow",
                  arguments -> {
                    context.watchStoresBelow(
                        (int) arguments[0], fault.apply((WriteBarrier) arguments[1]));
                    return null;
                  }));
        });
  }

  private static Pause beforeClosing(Pause pause, Runnable fault) {
    return replacing(
        Pause.class,
        pause,
        "begin",
        begun -> {
          Cycle cycle = pause.begin((CollectionKind) begun[0]);
          return replacing(
              Cycle.class,
              cycle,
              "close",
              arguments -> {
                fault.run();
                cycle.close();
                return null;
              });
        });
  }

  private static void forEachObject(
      CollectorContext context, Collector collector, IntConsumer visitor) {
    for (Space space : collector.spaces()) {
      space.forEachRange((start, end) -> context.memory().forEachObject(start, end, visitor));
    }
  }

  /** Returns a decorator that differs from {@code working} in one method. */
  private static <T> T replacing(
      Class<T> type, T working, String name, Function<Object[], @Nullable Object> replacement) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              try {
                return method.getName().equals(name)
                    ? replacement.apply(arguments)
                    : method.invoke(working, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
