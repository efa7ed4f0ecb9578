package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.heap.Root;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Pins, and the refusals of collectors that lack a capability. */
class PinningTest extends RuntimeFixture {
  @OnEveryCollector
  void aPinKeepsItsObjectAliveAndInPlaceOrIsRefused(String collector) {
    start(collector, "");
    Set<Capability> capabilities = jvm.configuration().capabilities();
    newNode(1).release();
    Handle object = newNode(2);
    if (capabilities.contains(Capability.MOVING) && !capabilities.contains(Capability.PINNING)) {
      assertThatThrownBy(object::pin)
          .isInstanceOf(UnsupportedOperationException.class)
          .hasMessage("The collector '" + collector + "' moves objects and cannot pin them");
      return;
    }
    long address = object.address();
    GlobalHandle watch = object.newWeakGlobal();
    GlobalHandle pin = object.pin();
    object.release();
    heap.collectYoung();
    heap.collect();

    assertThat(heap.roots()).extracting(Root::kind).containsExactly(Root.Kind.PIN);
    try (HandleScope inner = main.openScope()) {
      assertThat(inner.resolve(pin).address()).isEqualTo(address);
      assertThat(inner.resolve(pin).getInt(value)).isEqualTo(2);
    }
    pin.close();
    heap.collect();
    assertThat(watch.isCleared()).isTrue();
  }

  @Test
  void aStepIsRefusedByACollectorThatIsNotIncremental() {
    assertThatThrownBy(heap::collectStep)
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessage("The collector 'generational' is not incremental");
    assertThat(events).isEmpty();
  }
}
