package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.ReferenceKind;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts what the runtime asks of a collector, which must grow only with the job. */
class GrowthTest {
  private static final int COUNT = 1_000;
  private static final Set<Class<?>> ON_THE_WAY_TO_A_TRACER =
      Set.of(Collector.class, Pause.class, Cycle.class, Trace.class, Tracer.class);

  private final Map<String, Integer> calls = new HashMap<>();
  private Jvm jvm;
  private HandleScope scope;
  private JvmClass finalizable;

  @AfterEach
  void close() {
    jvm.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mark-sweep", "generational", "copying"})
  void aChainOfEphemeronsTakesLinearTime(String collector) {
    start(collector);
    collectChain(UnaryOperator.identity());
  }

  @ParameterizedTest
  @ValueSource(strings = {"mark-sweep", "generational", "copying"})
  void soDoesOneThatPassesThroughStatics(String collector) {
    start(collector);
    collectChain(this::keptByItsClass);
  }

  @Test
  void aYoungCollectionAsksNothingAboutOldObjects() {
    start("generational");
    for (int i = 0; i < COUNT; i++) {
      Handle object = scope.allocate(finalizable);
      object.newGlobal();
      object.newWeakGlobal();
      jvm.directMemory().allocate(1, object);
      scope.references().newReference(ReferenceKind.WEAK, object, null);
      scope.references().newEphemeron(object, scope.intern("text" + i), null);
      keptByItsClass(object);
    }
    jvm.heap().collect();
    scope.newString("young");
    calls.clear();

    jvm.heap().collectYoung();

    assertThat(calls).containsEntry("trace", 1).doesNotContainKey("survivorOf");
  }

  /** Buffers of 2 KB would fill eden every thousand threads. */
  @Test
  void manyThreadsThatAllocateLittleCauseFewCollections() {
    start("generational");
    JvmClass object = jvm.methodArea().load("java.lang.Object");
    List<JvmThread> threads = Stream.generate(() -> jvm.newThread("worker")).limit(10_000).toList();

    for (int round = 0; round < 10; round++) {
      threads.forEach(thread -> thread.raw().allocate(object));
    }

    assertThat(calls.get("collect")).isLessThan(10);
  }

  private void collectChain(UnaryOperator<Handle> valueFor) {
    List<Handle> ephemerons = new ArrayList<>();
    Handle key = scope.newString("last");
    for (int i = 0; i < COUNT; i++) {
      Handle value = valueFor.apply(key);
      key = scope.newString("key");
      ephemerons.add(scope.references().newEphemeron(key, value, null));
      value.release();
    }
    calls.clear();

    jvm.heap().collect();

    assertThat(ephemerons).noneMatch(scope.references()::isCleared);
    assertThat(calls.get("survivorOf")).isBetween(COUNT, 10 * COUNT);
    assertThat(calls.get("drain")).isLessThan(10);
  }

  /** Releases {@code kept}, and returns an instance of a new class that has it in a static. */
  private Handle keptByItsClass(Handle kept) {
    try (JvmClassLoader loader = jvm.methodArea().newLoader("own", jvm.methodArea().bootLoader())) {
      JvmClass type =
          loader.define(ClassDefinition.named("Keeper").staticField("kept", "Ljava/lang/Object;"));
      Handle mirror = scope.mirror(type);
      mirror.set(type.field("kept"), kept);
      mirror.release();
      kept.release();
      return scope.allocate(type);
    }
  }

  private void start(String collector) {
    CollectorFactory factory = Jvm.builder().collector(collector).configuration().collector();
    jvm =
        Jvm.builder()
            .flags("-Xmx8m")
            .collector((CollectorFactory) counting(CollectorFactory.class, factory))
            .build();
    scope = jvm.newThread("main").openScope();
    finalizable =
        jvm.methodArea().define(ClassDefinition.named("Resource").method("finalize", "()V", 1, 0));
  }

  private Object counting(Class<?> type, Object target) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          calls.merge(method.getName(), 1, Integer::sum);
          for (int i = 0; i < method.getParameterCount(); i++) {
            arguments[i] = follow(method.getParameterTypes()[i], arguments[i]);
          }
          return follow(method.getReturnType(), method.invoke(target, arguments));
        });
  }

  private Object follow(Class<?> type, Object value) {
    return ON_THE_WAY_TO_A_TRACER.contains(type) ? counting(type, value) : value;
  }
}
