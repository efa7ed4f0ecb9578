package io.jvmmemory.testkit.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The roots of a program. Whatever they do not lead to is garbage. */
public final class ReferenceModel {
  private final Map<Integer, ModelObject> variables = new TreeMap<>();
  private final Map<Integer, ModelGlobal> globals = new TreeMap<>();
  private final Map<Integer, Deque<ModelFrame>> stacks = new TreeMap<>();
  private final List<ModelObject> mirrors = new ArrayList<>();

  /** Creates a model with no roots. */
  public ReferenceModel() {}

  /** Returns the variables that are not null, by number. Changes write through. */
  public Map<Integer, ModelObject> variables() {
    return variables;
  }

  /** Returns the open global handles, by number. Changes write through. */
  public Map<Integer, ModelGlobal> globals() {
    return globals;
  }

  /** Returns the frames of a thread, the current one first. Changes write through. */
  public Deque<ModelFrame> stack(int thread) {
    return stacks.computeIfAbsent(thread, unused -> new ArrayDeque<>());
  }

  /** Adds the mirror of a new class. */
  public void addMirror(ModelObject mirror) {
    mirrors.add(mirror);
  }

  /** Returns the objects of the variables, strong global handles and frames, once for each root. */
  public List<ModelObject> programRoots() {
    List<ModelObject> roots = new ArrayList<>(variables.values());
    for (ModelGlobal global : globals.values()) {
      if (!global.isWeak()) {
        roots.add(global.object());
      }
    }
    for (Deque<ModelFrame> stack : stacks.values()) {
      for (ModelFrame frame : stack) {
        addReferences(frame.locals(), roots);
        addReferences(frame.operands(), roots);
      }
    }
    return roots;
  }

  /** Notes a collection, which may clear weak handles to garbage, and must if it is complete. */
  public void collected(boolean complete) {
    if (globals.values().stream().anyMatch(ModelGlobal::isWeak)) {
      Set<ModelObject> reachable = reachable();
      for (ModelGlobal global : globals.values()) {
        if (!reachable.contains(global.object())) {
          global.foundUnreachable(complete);
        }
      }
    }
  }

  private Set<ModelObject> reachable() {
    Set<ModelObject> reached = new HashSet<>(programRoots());
    reached.addAll(mirrors);
    Deque<ModelObject> pending = new ArrayDeque<>(reached);
    while (!pending.isEmpty()) {
      ModelObject object = pending.pop();
      for (int slot = 0; slot < object.slotCount(); slot++) {
        ModelObject target = object.reference(slot);
        if (target != null && reached.add(target)) {
          pending.push(target);
        }
      }
    }
    return reached;
  }

  private static void addReferences(List<ModelFrame.Value> values, List<ModelObject> roots) {
    for (ModelFrame.Value value : values) {
      if (value.object() != null) {
        roots.add(value.object());
      }
    }
  }
}
