package io.jvmmemory.bugs;

import java.util.List;
import java.util.Set;

/**
 * A kind of bug that a real runtime has had, made by a patch.
 *
 * @param number its row in docs/collector-bugs.md
 * @param kind what goes wrong
 * @param collector the collector to run
 * @param patch the change
 */
record Bug(int number, String kind, String collector, Patch patch) {
  /** Those that need great size or hundreds of collections, and so a fixed scenario. */
  private static final Set<Integer> NEED_A_SCENARIO = Set.of(11, 12);

  static List<Bug> all() {
    return List.of(
        new Bug(
            1,
            "An array copy skips the barrier",
            "generational",
            Patch.of("gc.parts.CardTable").remove("setAtomically(card, slots);")),
        new Bug(
            2,
            "A \"remembered\" bit survives a move",
            "generational",
            Patch.of("gc.parts.CardTable")
                .replace(
                    "drain((window, slots) -> {});",
                    "dirty.release(); dirty = new AddressStack(context);")),
        new Bug(
            3,
            "Edges made by promotion are not remembered",
            "generational",
            Patch.of("gc.parts.Scavenger")
                .insertAfter("private int batchSize;", "private boolean inCard;")
                .replace(
                    "scanSlots(window, slots);",
                    "inCard = true; scanSlots(window, slots); traceBatch(); inCard = false;")
                .replace("slot < fromStart && cards != null", "inCard")),
        new Bug(
            4,
            "Cards of pinned objects are skipped",
            "sticky-immix",
            Patch.of("gc.immix.ImmixCollector")
                .replace(
                    "remembered.traceRemembered(marker);",
                    """
                java.util.BitSet pinned = new java.util.BitSet();
                cycle.newTrace().roots(new io.jvmmemory.collector.Tracer() {
                  public void pin(int object) { pinned.set(object, context.memory().next(object)); }
                  public int trace(int object) { return object; }
                  public void drain() {}
                  public int survivorOf(int object) { return object; }
                });
                remembered.forEachEntry((slot, end) -> {
                  if (!pinned.get(slot) && context.memory().load(slot) != 0) {
                    marker.trace(context.memory().load(slot));
                  }
                });
                remembered.forget();
                """)),
        new Bug(
            5,
            "The card scan runs past the space",
            "generational",
            Patch.of("gc.parts.CardTable")
                .insertAfter(
                    "int slots = cards[card];",
                    "boolean runGoesOn = slots < 0 && cards[card + 1] != 0;")),
        new Bug(
            6,
            "The remembered set outlives a full collection",
            "generational",
            Patch.of("gc.generational.Generations").remove("cards.clear();")),
        new Bug(
            7,
            "One thread's roots are missed",
            "mark-compact",
            Patch.of("impl.heap.Mutators")
                .replace(
                    "for (Mutator mutator : all) { mutator.thread().update(",
                    "for (Mutator mutator : all.stream().limit(2).toList()) { mutator.thread().update(")),
        new Bug(
            8,
            "A slot is updated twice",
            "mark-compact",
            Patch.of("gc.parts.Compactor")
                .insertBefore(
                    "for (Windows windows = Windows.of(memory, object); windows.next(); ) {",
                    "updateSlots(object, memory.slotMask(object, object));")),
        new Bug(
            9,
            "Stale forwarding bits",
            "copying",
            Patch.of("gc.parts.Copier")
                .replace(
                    "memory.move(object, copy, size); memory.store(copy, newAge);",
                    "memory.move(object + 1, copy + 1, size - 1);")),
        new Bug(
            10,
            "Marks are not reset",
            "mark-sweep",
            Patch.of("gc.marksweep.MarkSweep").remove("marks.clear(space);")),
        new Bug(
            11,
            "A mark epoch wraps",
            "mark-sweep",
            Patch.of("gc.parts.MarkBitmap")
                .insertAfter("private final long[] blocks;", "private byte epoch;")
                .insertAfter("public void clear(Space space) {", "if (++epoch == 0) { return; }")),
        new Bug(
            12,
            "Marking recurses",
            "mark-sweep",
            Patch.of("gc.parts.Marker")
                .replace("grey.push(object);", "scan(object, memory.shapeOf(object));")),
        new Bug(
            13,
            "Reused memory is not zeroed",
            "mark-sweep",
            Patch.of("impl.heap.Mutator")
                .replace(
                    "Arrays.fill(words, object, object + size, 0);",
                    "Arrays.fill(words, object, object + Memory.MIN_OBJECT_WORDS, 0);")),
        new Bug(
            14,
            "A double free",
            "mark-sweep",
            Patch.of("gc.parts.FreeListSpace").remove("holes.clear();")),
        new Bug(
            15,
            "The rest of a split hole is lost",
            "mark-sweep",
            Patch.of("gc.parts.FreeListSpace")
                .replace("free(end, holeEnd);", "addGap(end, holeEnd);")),
        new Bug(
            16,
            "A hashed object is mis-sized or loses its hash",
            "copying",
            Patch.of("gc.parts.Copier")
                .insertAfter(
                    "memory.store(copy, newAge);",
                    "if (age > 0 && (int) memory.shapeOf(copy) < 0) { memory.store(copy + Memory.HASH_WORD, 0); }")),
        new Bug(
            17,
            "A dead object's pin stays",
            "immix",
            Patch.of("gc.immix.ImmixCollector")
                .insertAfter(
                    "private boolean fullIsDue;",
                    "private final java.util.BitSet pins = new java.util.BitSet();")
                .insertAfter(
                    "marks.clear(space);",
                    """
                    cycle.newTrace().roots(new io.jvmmemory.collector.Tracer() {
                      public void pin(int object) { pins.set(object); }
                      public int trace(int object) { return object; }
                      public void drain() {}
                      public int survivorOf(int object) { return object; }
                    });
                    """)
                .replace(
                    "new Marker(context, cycle, marks).markFromRoots();",
                    """
                    Marker marker = new Marker(context, cycle, marks);
                    space.forEachRange((start, end) -> context.memory().forEachObject(start, end, object -> {
                      if (pins.get(object)) {
                        marker.trace(object);
                      }
                    }));
                    marker.markFromRoots();
                    """)),
        new Bug(
            18,
            "Out of memory with no full collection tried",
            "generational",
            Patch.of("gc.generational.SerialPolicy")
                .replace(
                    "pause.requiresFullCollection()",
                    "(pause.requiresFullCollection() && requestWords == 0)")
                .remove("requestWords > heap.eden().freeWords() ||")),
        new Bug(
            19,
            "Copying exceeds the heap limit",
            "generational",
            Patch.of("gc.parts.BumpSpace")
                .insertBefore(
                    "return bump(minWords, maxWords);",
                    "if (maxWords == Integer.MAX_VALUE && minWords > freeWords()) { setTop(top() + minWords); return Extent.of(top() - minWords, top()); }")),
        new Bug(
            20,
            "A nested soft reference is cleared",
            "mark-sweep",
            Patch.of("impl.tracing.RuntimeTrace")
                .insertAfter(
                    "private final Ephemerons ephemerons;",
                    "private final java.util.Set<Integer> softlyHeld = new java.util.HashSet<>();")
                .insertAfter(
                    "Role role = classes.classOf(object).role();",
                    """
                    if (role == Role.SOFT_REFERENCE) {
                      if (softlyHeld.contains(object)) {
                        memory.store(references.referentSlot(object), 0);
                      }
                      softlyHeld.add(references.referent(object));
                    }
                    """)),
        new Bug(
            21,
            "Objects waiting for finalization are not roots",
            "mark-compact",
            Patch.of("impl.roots.RootQueue")
                .replace(
                    "roots.add(table.asRoots(kind, object -> description));",
                    """
                roots.add(new RootSource() {
                  public void update(int lowest, java.util.function.IntUnaryOperator newValue) {
                    if (kind != Root.Kind.FINALIZER) {
                      table.update(lowest, newValue);
                    }
                  }
                  public void describe(Sink sink) {
                    table.asRoots(kind, object -> description).describe(sink);
                  }
                });
                """)),
        new Bug(
            22,
            "A resurrected object is finalized again",
            "mark-sweep",
            Patch.of("impl.tracing.Finalizers")
                .insertAfter(
                    "dead.forEach(object -> waiting.add(tracer.trace(object)));",
                    "dead.forEach(object -> register(tracer.trace(object)));")),
        new Bug(
            23,
            "An ephemeron's value keeps its key",
            "mark-sweep",
            Patch.of("impl.tracing.RuntimeTrace")
                .insertAfter(
                    "ephemerons.add(object);",
                    "weakSlots = 1 << (references.referentSlot(object) - object);")),
        new Bug(
            24,
            "An ephemeron store has no barrier",
            "concurrent-mark-sweep",
            Patch.of("impl.thread.ScopedReferences")
                .insertAfter(
                    "if (objects.referent(object) != 0) {",
                    """
                    core.memory().store(
                        objects.valueSlot(object), access.nullableAddress(scope.scopes.referenceOf(value)));
                    } else if (false) {
                    """)),
        new Bug(
            25,
            "Reading a weak reference does not mark",
            "garbage-first",
            Patch.of("gc.garbagefirst.GarbageFirstCollector")
                .remove("context.watchWeakLoads(marking::shade);")),
        new Bug(
            26,
            "The snapshot barrier skips large objects",
            "garbage-first",
            Patch.of("gc.garbagefirst.Barrier")
                .insertBefore(
                    "marking.shade(oldValue);",
                    "if (regions.at(slot).kind != Region.Kind.HUMONGOUS)")));
  }

  boolean needsScenario() {
    return NEED_A_SCENARIO.contains(number);
  }

  @Override
  public String toString() {
    return number + ". " + kind;
  }
}
