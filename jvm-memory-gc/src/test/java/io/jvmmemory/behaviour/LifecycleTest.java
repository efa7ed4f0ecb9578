package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.heap.ObjectListener;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.JvmThread;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifecycleTest extends RuntimeFixture {
  @Test
  void theDefaultsDoNotDependOnTheHost() {
    Configuration defaults = Jvm.builder().configuration();

    assertThat(defaults.collector().name()).isEqualTo("generational");
    assertThat(defaults.geometry().reservedBytes()).isEqualTo(128L << 20);
    assertThat(Jvm.collectors())
        .extracting(CollectorFactory::name)
        .isSorted()
        .contains("copying", "generational", "mark-compact", "mark-sweep");
  }

  @Test
  void aClosedRuntimeRefusesEverythingButClosing() {
    Handle handle = newNode(1);
    long reference = handle.raw();
    Frame frame = stack.push(method("(I)V", 1, 0));

    jvm.close();
    jvm.close();

    List<Runnable> calls =
        List.of(
            heap::collect,
            heap::usage,
            () -> jvm.newThread("late"),
            () -> jvm.directMemory().allocateNative(1),
            () -> define(ClassDefinition.named("Late")),
            () -> scope.allocate(node),
            () -> raw.allocate(node),
            () -> raw.getInt(reference, value),
            () -> handle.getInt(value),
            () -> frame.getInt(0));
    assertThat(calls)
        .allSatisfy(
            call -> assertThatThrownBy(call::run).isInstanceOf(IllegalStateException.class));
    heap.removeObjectListener(new ObjectListener() {});
    scope.close();
    main.close();
  }

  @Test
  void aClosedThreadHoldsNothingAndDoesNothing() {
    JvmThread other = jvm.newThread("other");
    JvmMethod method = method("()V", 1, 0);
    stack.push(method).setHandle(0, newNode(1));
    assertThat(jvm.threads()).containsExactly(main, other);

    main.close();
    main.close();
    heap.collect();

    assertThat(jvm.threads()).containsExactly(other);
    List<Runnable> calls =
        List.of(main::openScope, () -> raw.allocate(node), () -> stack.push(method));
    assertThat(calls)
        .allSatisfy(
            call -> assertThatThrownBy(call::run).isInstanceOf(IllegalStateException.class));
    assertThat(nodeValues()).isEmpty();
  }

  @Test
  void aHeapThatTheHostCannotHoldIsRefusedWithWhatToRaise() {
    long tooMuch = Runtime.getRuntime().maxMemory() + (64L << 20);
    assumeTrue(tooMuch < Memory.MAX_BYTES, "This host can hold the largest heap");

    assertThatThrownBy(() -> Jvm.create("-Xmx" + tooMuch))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll("host", "-Xmx");
  }

  @OnEveryCollector
  void theSmallestHeapRunsWithTheDefaults(String collector) {
    start(collector, "-XX:HeapAlignment=64k -Xmx256k");
    Handle kept = newNode(7);

    for (int i = 0; i < 1000; i++) {
      newArray("[B", 1000).release();
    }

    assertThat(events).isNotEmpty();
    assertThat(kept.getInt(value)).isEqualTo(7);
  }

  @Test
  void aHeapBeyondTheLimitCanBeSizedButNotRun() {
    Jvm.Builder builder = Jvm.builder().flags("-Xmx20g");

    assertThat(builder.configuration().geometry().reservedBytes()).isEqualTo(20L << 30);
    assertThatThrownBy(builder::build).isInstanceOf(ConfigurationException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mark-sweep", "copying", "mark-compact"})
  void aCollectorRefusesALayoutThatItCannotServe(String collector) {
    Jvm.Builder builder =
        Jvm.builder().flags("-Xmx2m").collector(collector).layout(HeapLayout.hotSpot());

    assertThatThrownBy(builder::build)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(collector);
  }
}
