package io.jvmmemory.impl.inspect;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.MultimapBuilder;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.Root;
import io.jvmmemory.heap.RootPath;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.Role;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.tracing.Liveness;
import io.jvmmemory.impl.tracing.ReachedLoaders;
import io.jvmmemory.impl.tracing.ReferenceObjects;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A breadth-first search from the roots, which finds a shortest path to one object. It follows what
 * keeps an object alive: strong slots, an object's class, soft references, and the values of
 * ephemerons whose keys it has reached.
 */
final class PathSearch {
  private static final int NO_PARENT = -1;

  private final Memory memory;
  private final ClassTable classes;
  private final Liveness liveness;
  private final ReferenceObjects references;
  private final ObjectViews views;
  private final BitSet seen = new BitSet();

  /** By class id and offset. A long path passes through the same few fields again and again. */
  private final Map<Long, String> fieldNames = new HashMap<>();

  /** The positions of ephemerons, by the key that they wait for. */
  private final ListMultimap<Integer, Integer> waiting =
      MultimapBuilder.hashKeys().arrayListValues(1).build();

  // The objects in the order reached, each with the position here of the one that it was reached
  // from.
  private int[] objects = new int[64];
  private int[] parents = new int[64];
  private int count;

  PathSearch(HeapCore core, ObjectViews views) {
    memory = core.memory();
    classes = core.classes();
    liveness = core.liveness();
    references = liveness.references();
    this.views = views;
  }

  Optional<RootPath> pathTo(int target) {
    ReachedLoaders loaders =
        liveness.describeRoots((kind, description, object) -> reach(object, NO_PARENT));
    for (int position = 0; position < count; position++) {
      if (objects[position] == target) {
        return Optional.of(pathFrom(position));
      }
      scan(position, loaders);
    }
    return Optional.empty();
  }

  private void scan(int position, ReachedLoaders loaders) {
    int object = objects[position];
    references.forEachStrongSlot(object, slot -> reach(memory.load(slot), position));
    loaders.reachFrom(object);
    loaders.forEachNew(loader -> loader.roots().update(0, kept -> reach(kept, position)));
    Role role = classes.classOf(object).role();
    if (role == Role.SOFT_REFERENCE) {
      reach(references.referent(object), position);
    } else if (role == Role.EPHEMERON && isSeen(references.referent(object))) {
      reachValue(position);
    } else if (role == Role.EPHEMERON) {
      waiting.put(references.referent(object), position);
    }
    if (!waiting.isEmpty()) {
      waiting.removeAll(object).forEach(this::reachValue);
    }
  }

  private void reachValue(int ephemeronPosition) {
    reach(memory.load(references.valueSlot(objects[ephemeronPosition])), ephemeronPosition);
  }

  private boolean isSeen(int object) {
    return seen.get(object / Memory.MIN_OBJECT_WORDS);
  }

  private int reach(int object, int parent) {
    if (object != 0 && !isSeen(object)) {
      seen.set(object / Memory.MIN_OBJECT_WORDS);
      if (count == objects.length) {
        objects = Arrays.copyOf(objects, 2 * count);
        parents = Arrays.copyOf(parents, 2 * count);
      }
      objects[count] = object;
      parents[count++] = parent;
    }
    return object;
  }

  private RootPath pathFrom(int last) {
    List<RootPath.Step> steps = new ArrayList<>();
    int position = last;
    for (; parents[position] != NO_PARENT; position = parents[position]) {
      steps.add(step(objects[parents[position]], objects[position]));
    }
    return new RootPath(rootOf(objects[position]), Lists.reverse(steps));
  }

  private RootPath.Step step(int holder, int target) {
    List<Integer> slots = new ArrayList<>();
    memory.forEachSlot(
        holder,
        slot -> {
          if (slots.isEmpty() && memory.load(slot) == target) {
            slots.add(slot);
          }
        });
    return new RootPath.Step(
        slots.isEmpty() ? "<class loader>" : nameOf(holder, slots.get(0)), views.of(target));
  }

  private String nameOf(int holder, int slot) {
    long field = (long) memory.load(holder + Memory.CLASS_WORD) << Integer.SIZE | (slot - holder);
    return fieldNames.computeIfAbsent(field, unused -> views.slotName(holder, slot));
  }

  private Root rootOf(int first) {
    List<Root> roots = new ArrayList<>();
    liveness.describeRoots(
        (kind, description, object) -> {
          if (roots.isEmpty() && object == first) {
            roots.add(new Root(kind, description.get(), views.of(object)));
          }
        });
    return roots.get(0);
  }
}
