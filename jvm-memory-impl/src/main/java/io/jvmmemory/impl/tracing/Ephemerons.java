package io.jvmmemory.impl.tracing;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.impl.roots.RootTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The ephemerons that one trace has found.
 *
 * <p>Asking again and again which keys have come alive takes quadratic time on a chain. So before
 * values are traced, all that they are about to revive is searched for waiting keys, whose values
 * join them. That search visits an object only once, just before the collector does, so the whole
 * is linear, and a chain costs the collector one drain.
 */
final class Ephemerons {
  private final Memory memory;
  private final ReferenceObjects references;
  private final @Nullable ReachedLoaders loaders;
  private final IntPredicate isKeptSoftReference;

  private final Addresses all = new Addresses();
  private final Addresses unexamined = new Addresses();
  private final WaitingEphemerons waiting = new WaitingEphemerons();

  // What the tracer gets next: the ephemerons whose keys live, and the roots of loaders.
  private final Addresses woken = new Addresses();
  private final List<RootTable> revivedRoots = new ArrayList<>();

  private final Addresses unsearched = new Addresses();
  private final BitSet searched = new BitSet(0);

  /**
   * Takes the trace's loaders unless all are roots, and a test for soft references that it treats
   * as strong.
   */
  Ephemerons(
      Memory memory,
      ReferenceObjects references,
      @Nullable ReachedLoaders loaders,
      IntPredicate isKeptSoftReference) {
    this.memory = memory;
    this.references = references;
    this.loaders = loaders;
    this.isKeptSoftReference = isKeptSoftReference;
  }

  void add(int ephemeron) {
    all.add(ephemeron);
    unexamined.add(ephemeron);
  }

  /** Returns whether any key was found alive. The tracer is drained before, but not after. */
  boolean traceValuesOfLiveKeys(Tracer tracer) {
    while (!unexamined.isEmpty()) {
      examine(unexamined.removeLast(), tracer);
    }
    if (woken.isEmpty()) {
      // A young collection may treat a weak slot as strong, and so revive more than was searched.
      waiting.removeIf(key -> tracer.survivorOf(key) != 0, this::wake);
    }
    if (woken.isEmpty()) {
      return false;
    }
    search(tracer);
    revivedRoots.forEach(roots -> roots.update(tracer.lowestCollected(), tracer::trace));
    revivedRoots.clear();
    while (!woken.isEmpty()) {
      int slot = references.valueSlot(woken.removeLast());
      if (memory.load(slot) != 0) {
        memory.store(slot, tracer.trace(memory.load(slot)));
      }
    }
    return true;
  }

  /** Updates the keys that live, and clears the other ephemerons. The tracer is drained. */
  void updateOrClear(Tracer tracer) {
    all.forEach(
        ephemeron -> {
          if (!references.updateOrClear(ephemeron, tracer)) {
            memory.store(references.valueSlot(ephemeron), 0);
          }
        });
  }

  private void examine(int ephemeron, Tracer tracer) {
    int key = references.referent(ephemeron);
    if (key != 0 && tracer.survivorOf(key) != 0) {
      wake(ephemeron);
    } else if (key != 0) {
      waiting.add(key, ephemeron);
    }
  }

  private void wake(int ephemeron) {
    woken.add(ephemeron);
    unsearched.add(memory.load(references.valueSlot(ephemeron)));
  }

  private void search(Tracer tracer) {
    int lowest = tracer.lowestCollected();
    while (!unsearched.isEmpty()) {
      int object = unsearched.removeLast();
      if (object != 0 && !waiting.isEmpty() && tracer.survivorOf(object) == 0) {
        int bit = (object - lowest) / Memory.MIN_OBJECT_WORDS;
        if (!searched.get(bit)) {
          searched.set(bit);
          visit(object);
        }
      }
    }
  }

  private void visit(int object) {
    waiting.remove(object, this::wake);
    references.forEachStrongSlot(object, slot -> unsearched.add(memory.load(slot)));
    if (isKeptSoftReference.test(object)) {
      unsearched.add(references.referent(object));
    }
    if (loaders != null) {
      loaders.reachFrom(object);
      loaders.forEachNew(
          loader -> {
            revivedRoots.add(loader.roots());
            loader.roots().forEach(unsearched::add);
          });
    }
  }
}
