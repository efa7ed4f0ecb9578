package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.BrokenJvmException;
import io.jvmmemory.gc.marksweep.MarkSweep;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.ReferenceKind;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** {@code -XX:+VerifyBeforeGC} and {@code -XX:+VerifyAfterGC}. */
class VerificationTest extends RuntimeFixture {
  private static final String VERIFY = "-XX:+VerifyBeforeGC -XX:+VerifyAfterGC";
  private static final int NEXT_WORD = 4;

  private Memory memory;

  @OnEveryCollector
  void aSoundHeapPasses(String collector) {
    start(collector, VERIFY + " -XX:StressGCInterval=3");
    Handle head = newNode(0);
    for (int i = 1; i <= 200; i++) {
      Handle next = newNode(i);
      next.set(this.next, head);
      scope.references().newReference(ReferenceKind.WEAK, head, null);
      scope.allocateArray(load("[B"), i).release();
      head.release();
      head = next;
    }
    assertThat(head.get(next).getInt(value)).isEqualTo(199);
    assertThat(events).hasSizeGreaterThan(100);
  }

  @Test
  void aSlotThatLeadsNowhereIsNamed() {
    int holder = startWithExposedMemory("-XX:+VerifyBeforeGC");
    memory.store(holder + NEXT_WORD, holder + 2);
    assertBreaks(
        "VerifyBeforeGC failed before a FULL collection: Node@0x200.next refers to 0x208, where no object starts");
  }

  @Test
  void aLostHeaderIsNamed() {
    int object = startWithExposedMemory("-XX:+VerifyBeforeGC");
    memory.store(object + Memory.CLASS_WORD, 9999);
    assertBreaks("heap has neither an object nor a gap at 0x200");
  }

  @Test
  void anObjectThatVanishesInACollectionIsMissedInTheAccounts() {
    int object = startWithExposedMemory("-XX:+VerifyAfterGC");
    heap.addListener(
        new CollectionListener() {
          @Override
          public void phaseStarted(String phase) {
            if (phase.equals("sweep")) {
              memory.makeGap(object, memory.next(object));
            }
          }

          @Override
          public void collectionFinished(CollectionEvent event) {}
        });
    assertBreaks("VerifyAfterGC failed after GC(0) FULL: heap holds 0 bytes of objects");
  }

  private void assertBreaks(String message) {
    assertThatThrownBy(heap::collect)
        .isInstanceOf(BrokenJvmException.class)
        .hasMessageContaining(message);
  }

  /** Starts mark-sweep with one live node, and returns its address in words. */
  private int startWithExposedMemory(String flags) {
    stop();
    CollectorFactory real = new MarkSweep();
    jvm =
        Jvm.builder()
            .flags("-Xmx2m " + flags)
            .collector(
                new CollectorFactory() {
                  @Override
                  public String name() {
                    return real.name();
                  }

                  @Override
                  public Set<Capability> capabilities() {
                    return real.capabilities();
                  }

                  @Override
                  public HeapLayout defaultLayout() {
                    return real.defaultLayout();
                  }

                  @Override
                  public Collector create(CollectorContext context) {
                    memory = context.memory();
                    return real.create(context);
                  }
                })
            .build();
    heap = jvm.heap();
    return (int)
        (jvm.newThread("main").openScope().allocate(define(nodeDefinition())).address()
            / Memory.WORD_BYTES);
  }
}
