package io.jvmmemory.impl.heap;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.WriteBarrier;
import java.lang.invoke.VarHandle;
import java.util.function.BooleanSupplier;

/** Performs the reference stores that the collector watches, or that other host threads may see. */
public final class Barriers {
  private final Memory memory;
  private final boolean shared;
  private int limit;
  private WriteBarrier barrier = (holder, slot, oldValue, newValue) -> {};
  private boolean threadSafe = true;

  Barriers(Memory memory, boolean shared) {
    this.memory = memory;
    this.shared = shared;
  }

  void install(int newLimit, WriteBarrier newBarrier) {
    limit = newLimit;
    barrier = newBarrier;
    threadSafe = newBarrier.isThreadSafe();
  }

  /** Returns the address below which a thread must come here to store a reference. */
  int slowBelow() {
    return shared ? Integer.MAX_VALUE : limit;
  }

  /** Stores a reference in a slot of {@code holder}. */
  public void store(int holder, int slot, int value) {
    if (shared) {
      // Whoever reads this reference must also see the header of its object.
      VarHandle.releaseFence();
    }
    if (needsMonitor(slot)) {
      synchronized (this) {
        watchAndStore(holder, slot, value);
      }
    } else {
      watchAndStore(holder, slot, value);
    }
  }

  /**
   * Copies {@code count} references, from {@code source} on, to the slots of the array {@code
   * holder}.
   */
  public void copy(int holder, int slot, int source, int count) {
    if (shared) {
      // One at a time, so that the barrier sees the very values that are stored.
      boolean ascending = slot < source;
      for (int i = 0; i < count; i++) {
        int offset = ascending ? i : count - 1 - i;
        store(holder, slot + offset, memory.load(source + offset));
      }
      return;
    }
    int watched = Math.min(count, limit - slot);
    if (watched > 0) {
      barrier.beforeCopy(memory, holder, slot, source, watched);
    }
    memory.move(source, slot, count);
  }

  /** Shows the barrier the slots of a new object that were filled behind its back. */
  public void initialized(int object) {
    if (object < limit) {
      memory.forEachSlot(
          object,
          slot -> {
            int value = memory.load(slot);
            memory.store(slot, 0);
            store(object, slot, value);
          });
    }
  }

  /** Calls the collector outside a pause, while no other host thread is in an unsafe barrier. */
  boolean withoutBarriers(BooleanSupplier call) {
    if (!shared) {
      return call.getAsBoolean();
    }
    synchronized (this) {
      return call.getAsBoolean();
    }
  }

  private boolean needsMonitor(int slot) {
    return shared && !threadSafe && slot < limit;
  }

  private void watchAndStore(int holder, int slot, int value) {
    if (slot < limit) {
      barrier.beforeStore(holder, slot, memory.load(slot), value);
    }
    memory.store(slot, value);
  }
}
