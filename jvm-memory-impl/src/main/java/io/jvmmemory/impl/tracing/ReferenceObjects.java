package io.jvmmemory.impl.tracing;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.heap.Root;
import io.jvmmemory.impl.classes.BootClasses;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.Role;
import io.jvmmemory.impl.classes.RuntimeLoader;
import io.jvmmemory.impl.classes.RuntimeMethodArea;
import io.jvmmemory.impl.roots.RootQueue;
import io.jvmmemory.impl.roots.Roots;
import java.util.function.IntConsumer;

/** Knows the fields of reference objects and their queues, whichever boot classes define them. */
public final class ReferenceObjects {
  /** Stores a reference as a thread would, past the collector's barrier. */
  @FunctionalInterface
  public interface Store {
    /** Stores {@code value} in {@code slot} of {@code holder}. */
    void store(int holder, int slot, int value);
  }

  private final Memory memory;
  private final ClassTable classes;
  private final BootField referent;
  private final BootField queue;
  private final BootField next;
  private final BootField head;
  private final BootField timestamp;
  private final BootField value;

  /** Cleared references, until the end of the pause or until an engine takes them. */
  private final RootQueue pending;

  private boolean deferred;

  ReferenceObjects(Memory memory, RuntimeMethodArea methodArea, Roots roots) {
    this.memory = memory;
    classes = methodArea.table();
    RuntimeLoader boot = methodArea.bootLoader();
    referent = new BootField(boot, BootClasses.REFERENCE, "referent");
    queue = new BootField(boot, BootClasses.REFERENCE, "queue");
    next = new BootField(boot, BootClasses.REFERENCE, "next");
    head = new BootField(boot, BootClasses.REFERENCE_QUEUE, "head");
    timestamp = new BootField(boot, BootClasses.SOFT_REFERENCE, "timestamp");
    value = new BootField(boot, BootClasses.EPHEMERON, "value");
    pending =
        new RootQueue(
            roots, Root.Kind.PENDING_REFERENCE, "cleared reference on its way to a queue");
  }

  /** Returns the mask of the weak slots of any object. They all lie in its first window. */
  public int weakSlots(int object) {
    return switch (classes.classOf(object).role()) {
      case SOFT_REFERENCE, WEAK_REFERENCE, PHANTOM_REFERENCE -> 1 << referent.word();
      case EPHEMERON -> (1 << referent.word()) | (1 << value.word());
      default -> 0;
    };
  }

  /** Visits the slots of any object that are not weak. */
  public void forEachStrongSlot(int object, IntConsumer visitor) {
    int weak = weakSlots(object);
    memory.forEachSlot(
        object,
        slot -> {
          if (slot - object >= Memory.WINDOW_WORDS || (weak & (1 << (slot - object))) == 0) {
            visitor.accept(slot);
          }
        });
  }

  public int referent(int reference) {
    return memory.load(referentSlot(reference));
  }

  public int referentSlot(int reference) {
    return reference + referent.word();
  }

  public int queueSlot(int reference) {
    return reference + queue.word();
  }

  public int valueSlot(int ephemeron) {
    return ephemeron + value.word();
  }

  long timestamp(int softReference) {
    int word = softReference + timestamp.word();
    return Integer.toUnsignedLong(memory.load(word)) | (long) memory.load(word + 1) << Integer.SIZE;
  }

  /** Notes a use of any reference object's referent, which only a soft one remembers. */
  public void touch(int reference, long millis) {
    if (classes.classOf(reference).role() == Role.SOFT_REFERENCE) {
      int word = reference + timestamp.word();
      memory.store(word, (int) millis);
      memory.store(word + 1, (int) (millis >>> Integer.SIZE));
    }
  }

  /** Gives a reference its referent's new address, or clears it. Returns whether it has one. */
  boolean updateOrClear(int reference, Tracer tracer) {
    int object = referent(reference);
    int survivor = object == 0 ? 0 : tracer.survivorOf(object);
    memory.store(referentSlot(reference), survivor);
    if (object != 0 && survivor == 0 && memory.load(queueSlot(reference)) != 0) {
      pending.add(reference);
    }
    return survivor != 0;
  }

  /** Leaves cleared references for {@link #pollPending} from now on. */
  public void deferEnqueueing() {
    deferred = true;
  }

  /** Removes and returns the reference that was cleared first, or 0. */
  public int pollPending() {
    return pending.poll();
  }

  /** Puts the cleared references on their queues. The world is stopped, and the heap is whole. */
  public void enqueuePending(Store heap) {
    if (deferred) {
      return;
    }
    for (int reference = pending.poll(); reference != 0; reference = pending.poll()) {
      int destination = memory.load(queueSlot(reference));
      int headSlot = destination + head.word();
      // As in the JDK, the last reference on a queue links to itself.
      heap.store(
          reference,
          reference + next.word(),
          memory.load(headSlot) == 0 ? reference : memory.load(headSlot));
      heap.store(destination, headSlot, reference);
      heap.store(reference, queueSlot(reference), 0);
    }
  }

  /** Removes the first reference of a queue and returns it, or 0. */
  public synchronized int poll(int source, Store heap) {
    int headSlot = source + head.word();
    int reference = memory.load(headSlot);
    if (reference != 0) {
      int following = memory.load(reference + next.word());
      heap.store(source, headSlot, following == reference ? 0 : following);
      heap.store(reference, reference + next.word(), reference);
    }
    return reference;
  }

  /** A field of a boot class. It is used only on instances, so by then the class is loaded. */
  private static final class BootField {
    private final RuntimeLoader boot;
    private final String className;
    private final String name;
    private int word;

    BootField(RuntimeLoader boot, String className, String name) {
      this.boot = boot;
      this.className = className;
      this.name = name;
    }

    int word() {
      if (word == 0) {
        word = requireNonNull(boot.known(className)).field(name).offset() / Memory.WORD_BYTES;
      }
      return word;
    }
  }
}
