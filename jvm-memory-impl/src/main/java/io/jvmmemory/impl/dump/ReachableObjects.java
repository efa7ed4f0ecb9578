package io.jvmmemory.impl.dump;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.MutatorThread;
import io.jvmmemory.impl.tracing.Addresses;
import java.util.BitSet;
import java.util.PrimitiveIterator;

/**
 * The objects that a root, a class or a thread leads to, through weak slots too. The rest is left
 * out: a dead object may refer to where another was before it was moved or swept.
 */
final class ReachableObjects {
  /** Objects start at even words. */
  private final BitSet marks = new BitSet();

  private final Addresses pending = new Addresses();

  ReachableObjects(HeapCore core) {
    Memory memory = core.memory();
    core.roots().update(0, this::reach);
    core.methodArea().runtimeLoaders().forEach(loader -> loader.roots().update(0, this::reach));
    core.mutators()
        .programThreads()
        .forEach(thread -> reach(((MutatorThread) thread).boundObject()));
    while (!pending.isEmpty()) {
      memory.forEachSlot(pending.removeLast(), slot -> reach(memory.load(slot)));
    }
  }

  private int reach(int object) {
    if (object != 0 && !marks.get(object / 2)) {
      marks.set(object / 2);
      pending.add(object);
    }
    return object;
  }

  PrimitiveIterator.OfInt inAddressOrder() {
    return marks.stream().map(mark -> 2 * mark).iterator();
  }
}
