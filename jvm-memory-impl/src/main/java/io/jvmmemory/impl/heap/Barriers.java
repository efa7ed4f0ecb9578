package io.jvmmemory.impl.heap;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.WriteBarrier;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Performs the reference stores that the collector watches, or that other host threads may see. */
public final class Barriers {
  private static final WriteBarrier NONE = (holder, slot, oldValue, newValue) -> {};

  private static final MethodHandle BEFORE_STORE = findBeforeStore();

  private final Memory memory;
  private final Mutators mutators;
  private final Volatiles volatiles;
  private final boolean shared;
  private final LongAdder sharedHits = new LongAdder();
  private long confinedHits;
  private int limit;
  private WriteBarrier barrier = NONE;
  private boolean threadSafe = true;

  /**
   * The host does not inline through a handle in a field. With collectors' barriers inlined, a
   * store would grow too large to be inlined itself, for every runtime of the process.
   */
  private final MethodHandle beforeStore = BEFORE_STORE;

  private @Nullable IntConsumer weakLoadBarrier;

  Barriers(Memory memory, Mutators mutators, Volatiles volatiles, boolean shared) {
    this.mutators = mutators;
    this.volatiles = volatiles;
    this.memory = memory;
    this.shared = shared;
  }

  private static MethodHandle findBeforeStore() {
    MethodType type = MethodType.methodType(void.class, int.class, int.class, int.class, int.class);
    try {
      return MethodHandles.lookup().findVirtual(WriteBarrier.class, "beforeStore", type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  void install(int newLimit, WriteBarrier newBarrier) {
    limit = newLimit;
    barrier = newBarrier;
    threadSafe = newBarrier.isThreadSafe();
  }

  void installForWeakLoads(IntConsumer newBarrier) {
    weakLoadBarrier = newBarrier;
  }

  void uninstall() {
    install(0, NONE);
    weakLoadBarrier = null;
  }

  /**
   * Shows the collector an object, or 0, that a thread has obtained through something weak, and
   * returns it.
   */
  public int weaklyLoaded(int object) {
    IntConsumer watcher = weakLoadBarrier;
    if (watcher != null && object != 0) {
      synchronized (this) {
        try {
          watcher.accept(object);
        } catch (Throwable e) {
          throw mutators.breakWith(e);
        }
      }
    }
    return object;
  }

  /** Returns how many stores the barrier has been shown. */
  long hits() {
    return confinedHits + sharedHits.sum();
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

  /** Stores a reference as {@link #store} does, with the ordering of a volatile write. */
  public void storeVolatile(int holder, int slot, int value) {
    int old;
    do {
      old = (int) volatiles.load(Primitives.at(slot, 0), ValueType.REFERENCE);
    } while (!compareAndSet(holder, slot, old, value));
  }

  /** Stores a reference in place of {@code expected}. The barrier hears only of a success. */
  public boolean compareAndSet(int holder, int slot, int expected, int value) {
    if (needsMonitor(slot)) {
      synchronized (this) {
        return watchAndSwap(holder, slot, expected, value);
      }
    }
    if (!shared) {
      return watchAndSwap(holder, slot, expected, value);
    }
    // Other threads store without a monitor, so only the swap itself can tell whether it succeeds.
    boolean swapped = swap(slot, expected, value);
    if (swapped && slot < limit) {
      watch(holder, slot, expected, value);
    }
    return swapped;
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
      confinedHits += watched;
      try {
        barrier.beforeCopy(memory, holder, slot, source, watched);
      } catch (Throwable e) {
        throw mutators.breakWith(e);
      }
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
      watch(holder, slot, memory.load(slot), value);
    }
    memory.store(slot, value);
  }

  /** No other thread can store to the slot meanwhile. */
  private boolean watchAndSwap(int holder, int slot, int expected, int value) {
    if (slot < limit && memory.load(slot) == expected) {
      watch(holder, slot, expected, value);
    }
    return swap(slot, expected, value);
  }

  private void watch(int holder, int slot, int oldValue, int newValue) {
    if (shared) {
      sharedHits.increment();
    } else {
      confinedHits++;
    }
    try {
      beforeStore.invokeExact(barrier, holder, slot, oldValue, newValue);
    } catch (Throwable e) {
      throw mutators.breakWith(e);
    }
  }

  private boolean swap(int slot, int expected, int value) {
    return volatiles.compareAndSet(Primitives.at(slot, 0), ValueType.REFERENCE, expected, value);
  }
}
