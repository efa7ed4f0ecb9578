package io.jvmmemory.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.gc.parts.MarkBitmap;
import io.jvmmemory.gc.parts.Marker;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.testkit.ConformanceSuite;
import io.jvmmemory.testkit.HeapSetup;
import io.jvmmemory.testkit.MutatorProgram;
import io.jvmmemory.testkit.operations.Access;
import io.jvmmemory.testkit.operations.HandleOperations.Release;
import io.jvmmemory.testkit.operations.StringOperations.LoadLiteral;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A collector may leave dead objects in place, and free each when it allocates in its stead. */
class LazySweepTest {
  private int reused;

  @Test
  void anAllocationThatLeavesTheUsageAsItWasIsNoFault() {
    CollectorFactory lazy = new Lazy();
    // A string is two objects, so one collection comes before its array and one after.
    HeapSetup setup =
        new HeapSetup(lazy, HeapLayout.singleSpace(), "-Xmx2m -XX:-UseTLAB -XX:StressGCInterval=1");

    ConformanceSuite.of(lazy)
        .run(
            new MutatorProgram(
                setup,
                List.of(
                    new LoadLiteral(0, "A", Access.HANDLE),
                    new Release(0),
                    new LoadLiteral(0, "B", Access.HANDLE))));

    assertThat(reused).isEqualTo(2);
  }

  private final class Lazy implements CollectorFactory {
    @Override
    public String name() {
      return "lazy";
    }

    @Override
    public Set<Capability> capabilities() {
      return Set.of();
    }

    @Override
    public HeapLayout defaultLayout() {
      return HeapLayout.singleSpace();
    }

    @Override
    public Collector create(CollectorContext context) {
      Memory memory = context.memory();
      BumpSpace space = new BumpSpace(memory, context.geometry().spaces().get(0), memory.start());
      MarkBitmap marks = new MarkBitmap(context);
      List<Integer> dead = new ArrayList<>();
      return new Collector() {
        @Override
        public List<BumpSpace> spaces() {
          return List.of(space);
        }

        @Override
        public boolean allocate(AllocationRequest request) {
          for (int i = 0; i < dead.size(); i++) {
            if (memory.sizeOf(dead.get(i)) == request.words()) {
              int cell = dead.remove(i);
              request.grant(cell, cell + request.words());
              reused++;
              return true;
            }
          }
          return space.allocate(request);
        }

        @Override
        public void collect(Pause pause) {
          try (Cycle cycle = pause.begin(CollectionKind.FULL)) {
            marks.clear(space);
            new Marker(context, cycle, marks).markFromRoots();
            dead.clear();
            space.forEachRange((start, end) -> memory.forEachObject(start, end, dead::add));
            dead.removeIf(marks::isMarked);
          }
        }
      };
    }
  }
}
