package io.jvmmemory.gc.counting;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.WriteBarrier;
import io.jvmmemory.gc.parts.AddressStack;

/**
 * The header word of each object: how many slots refer to it, weak ones included, and three flags.
 * A count that reaches its maximum, which takes 2 GB of slots, stays there.
 */
final class Counts implements WriteBarrier {
  /** The object is on the list of suspects. In a pause, that means that a root refers to it. */
  static final int SUSPECT = 1;

  /** The object is new or has lost a reference since trial deletion last ran (Bacon's purple). */
  static final int CANDIDATE = 2;

  /** The object's slots are not counted, and it is freed unless the pause revives it. */
  static final int DELETED = 4;

  private static final int ONE = 8;
  private static final int STUCK = -ONE;

  private final CollectorContext context;
  private final Memory memory;

  /** What has lost a reference, or may have lost a root. It includes the zero count table. */
  private AddressStack suspects;

  Counts(CollectorContext context) {
    this.context = context;
    memory = context.memory();
    suspects = new AddressStack(context);
  }

  @Override
  public void beforeStore(int holder, int slot, int oldValue, int newValue) {
    if (newValue != 0) {
      increment(newValue);
    }
    if (oldValue != 0) {
      decrement(oldValue);
      suspect(oldValue);
    }
  }

  void increment(int object) {
    add(object, ONE);
  }

  void decrement(int object) {
    add(object, -ONE);
  }

  boolean isReferenced(int object) {
    return has(object, -ONE | SUSPECT);
  }

  /** Returns whether an object that is not deleted yet has neither a count nor a root. */
  boolean isUnreferenced(int object) {
    return !has(object, ~CANDIDATE);
  }

  boolean has(int object, int flags) {
    return (memory.load(object) & flags) != 0;
  }

  void set(int object, int flag) {
    memory.store(object, memory.load(object) | flag);
  }

  void clear(int object, int flag) {
    memory.store(object, memory.load(object) & ~flag);
  }

  void suspect(int object) {
    if (!has(object, SUSPECT)) {
      set(object, SUSPECT);
      suspects.push(object);
    }
  }

  int suspectCount() {
    return suspects.size();
  }

  /** Turns the suspects into candidates, and hands them to the caller, who releases the list. */
  AddressStack takeSuspects() {
    AddressStack taken = suspects;
    suspects = new AddressStack(context);
    for (int i = 0; i < taken.size(); i++) {
      clear(taken.get(i), SUSPECT);
      set(taken.get(i), CANDIDATE);
    }
    return taken;
  }

  private void add(int object, int amount) {
    int header = memory.load(object);
    if ((header & STUCK) != STUCK) {
      memory.store(object, header + amount);
    }
  }
}
