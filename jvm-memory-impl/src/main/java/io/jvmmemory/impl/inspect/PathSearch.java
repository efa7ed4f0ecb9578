package io.jvmmemory.impl.inspect;

import com.google.common.collect.Lists;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.Root;
import io.jvmmemory.heap.RootPath;
import io.jvmmemory.impl.heap.HeapCore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** A breadth-first search from the roots, which finds a shortest path to one object. */
final class PathSearch {
  private static final int NO_PARENT = -1;

  private final HeapCore core;
  private final ObjectViews views;
  private final BitSet seen = new BitSet();

  // The objects in the order reached, each with the position here of the one that it was reached
  // from.
  private int[] objects = new int[64];
  private int[] parents = new int[64];
  private int count;

  PathSearch(HeapCore core, ObjectViews views) {
    this.core = core;
    this.views = views;
  }

  Optional<RootPath> pathTo(int target) {
    core.roots().describe((kind, description, object) -> reach(object, NO_PARENT));
    for (int position = 0; position < count; position++) {
      if (objects[position] == target) {
        return Optional.of(pathFrom(position));
      }
      int parent = position;
      core.memory().forEachSlot(objects[parent], slot -> reach(core.memory().load(slot), parent));
    }
    return Optional.empty();
  }

  private void reach(int object, int parent) {
    if (object == 0 || seen.get(object / Memory.MIN_OBJECT_WORDS)) {
      return;
    }
    seen.set(object / Memory.MIN_OBJECT_WORDS);
    if (count == objects.length) {
      objects = Arrays.copyOf(objects, 2 * count);
      parents = Arrays.copyOf(parents, 2 * count);
    }
    objects[count] = object;
    parents[count++] = parent;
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
    core.memory()
        .forEachSlot(
            holder,
            slot -> {
              if (slots.isEmpty() && core.memory().load(slot) == target) {
                slots.add(slot);
              }
            });
    return new RootPath.Step(views.slotName(holder, slots.get(0)), views.of(target));
  }

  private Root rootOf(int first) {
    List<Root> roots = new ArrayList<>();
    core.roots()
        .describe(
            (kind, description, object) -> {
              if (roots.isEmpty() && object == first) {
                roots.add(new Root(kind, description.get(), views.of(object)));
              }
            });
    return roots.get(0);
  }
}
