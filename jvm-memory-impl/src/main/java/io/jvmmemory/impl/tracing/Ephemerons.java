package io.jvmmemory.impl.tracing;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Tracer;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * The ephemerons that one trace has found.
 *
 * <p>Asking again and again which keys have come alive takes quadratic time on a chain. So before a
 * value is traced, the objects that it is about to revive are searched for waiting keys. That
 * search visits an object only just before the collector does, so the whole is linear.
 */
final class Ephemerons {
  private final Memory memory;
  private final ReferenceObjects references;
  private final IntPredicate isKeptSoftReference;
  private final Addresses unexamined = new Addresses();
  private final ListMultimap<Integer, Integer> waitingByKey =
      MultimapBuilder.linkedHashKeys().arrayListValues(1).build();

  /** Takes a test for soft references that this trace treats as strong. */
  Ephemerons(Memory memory, ReferenceObjects references, IntPredicate isKeptSoftReference) {
    this.isKeptSoftReference = isKeptSoftReference;
    this.memory = memory;
    this.references = references;
  }

  void add(int ephemeron) {
    unexamined.add(ephemeron);
  }

  /** Returns whether any key was found alive. The tracer is drained before and after. */
  boolean traceValuesOfLiveKeys(Tracer tracer) {
    // A key may also have come alive through a class, which the search passes by.
    waitingByKey.keySet().stream()
        .filter(key -> key != 0 && tracer.survivorOf(key) != 0)
        .toList()
        .forEach(this::wake);
    boolean progress = false;
    while (!unexamined.isEmpty()) {
      int ephemeron = unexamined.removeLast();
      int key = references.referent(ephemeron);
      int survivor = key == 0 ? 0 : tracer.survivorOf(key);
      if (survivor == 0) {
        waitingByKey.put(key, ephemeron);
      } else {
        memory.store(references.referentSlot(ephemeron), survivor);
        traceValue(references.valueSlot(ephemeron), tracer);
        progress = true;
      }
    }
    return progress;
  }

  /** Clears the ephemerons whose keys are dead. */
  void clearTheRest() {
    waitingByKey.forEach(
        (key, ephemeron) -> {
          memory.store(references.referentSlot(ephemeron), 0);
          memory.store(references.valueSlot(ephemeron), 0);
          if (key != 0) {
            references.cleared(ephemeron);
          }
        });
  }

  private void traceValue(int slot, Tracer tracer) {
    int value = memory.load(slot);
    if (value != 0) {
      wakeKeysReachedFrom(value, tracer);
      memory.store(slot, tracer.trace(value));
      tracer.drain();
    }
  }

  private void wakeKeysReachedFrom(int value, Tracer tracer) {
    Set<Integer> seen = new HashSet<>();
    Addresses stack = new Addresses();
    stack.add(value);
    while (!stack.isEmpty() && !waitingByKey.isEmpty()) {
      int object = stack.removeLast();
      if (object != 0 && tracer.survivorOf(object) == 0 && seen.add(object)) {
        wake(object);
        references.forEachStrongSlot(object, slot -> stack.add(memory.load(slot)));
        if (isKeptSoftReference.test(object)) {
          stack.add(references.referent(object));
        }
      }
    }
  }

  private void wake(int key) {
    waitingByKey.removeAll(key).forEach(unexamined::add);
  }
}
