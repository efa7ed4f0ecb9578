package io.jvmmemory.testkit.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The roots of a program, and what may and must become of the objects that they do not lead to. */
public final class ReferenceModel {
  final List<ModelGlobal> globals = new ArrayList<>();
  final List<ModelLoader> loaders = new ArrayList<>();

  private final @Nullable ModelObject[] variables;
  private final List<Deque<ModelFrame>> stacks = new ArrayList<>();
  private final ModelLoader boot = new ModelLoader("the boot loader", null);
  private final Lifecycles lifecycles = new Lifecycles();
  private final Reachability reachability = new Reachability();
  private ModelLoader loaderInUse = boot;
  private int objectCount;
  private long collections;

  /** Creates a model with no roots, and this many variables. */
  public ReferenceModel(int variableCount) {
    variables = new ModelObject[variableCount];
    loaders.add(boot);
  }

  /** Returns a new object whose slots are all zero or null. */
  public ModelObject newObject(ModelType type, int slotCount) {
    return new ModelObject(objectCount++, type, slotCount);
  }

  /** Sets a variable. */
  public void setVariable(int number, @Nullable ModelObject object) {
    variables[number] = object;
  }

  /** Returns a new hold on {@code object} from outside the heap. */
  public ModelGlobal newGlobal(ModelObject object, boolean weak) {
    ModelGlobal global = new ModelGlobal(object, weak);
    globals.add(global);
    return global;
  }

  /** Gives up a hold. */
  public void close(ModelGlobal global) {
    globals.remove(global);
  }

  /** Returns the frames of a thread, the current one first. Changes write through. */
  public Deque<ModelFrame> stack(int thread) {
    while (stacks.size() <= thread) {
      stacks.add(new ArrayDeque<>());
    }
    return stacks.get(thread);
  }

  /** Returns the loader that is never unloaded. */
  public ModelLoader bootLoader() {
    return boot;
  }

  /** Returns a new, open loader. */
  public ModelLoader newLoader(String name, ModelLoader parent) {
    ModelLoader loader = new ModelLoader(name, parent);
    loaders.add(loader);
    return loader;
  }

  /** Names the loader that the call in progress needs, and so keeps until it returns. */
  public void setLoaderInUse(ModelLoader loader) {
    loaderInUse = loader;
  }

  /** Returns the state of references and finalization. */
  public Lifecycles lifecycles() {
    return lifecycles;
  }

  /** Returns the objects of the variables, strong global handles and frames, once for each root. */
  public List<ModelObject> programRoots() {
    List<ModelObject> roots = new ArrayList<>(2 * variables.length);
    for (ModelObject object : variables) {
      if (object != null) {
        roots.add(object);
      }
    }
    for (ModelGlobal global : globals) {
      if (!global.isWeak()) {
        roots.add(global.object());
      }
    }
    for (Deque<ModelFrame> stack : stacks) {
      for (ModelFrame frame : stack) {
        frame.addReferencesTo(roots);
      }
    }
    return roots;
  }

  /**
   * Judges a collection by what it was seen to do, and notes what it may have done unseen.
   *
   * @throws ReferenceRule.Breach if it broke a rule
   */
  public void collected(Observation seen, Duties duties) {
    collections++;
    if (hasAnythingWeak()) {
      new Judgement(this, reachability, seen, duties).pass(collections);
    }
  }

  void reachRoots(Reachability search) {
    programRoots().forEach(search::reach);
    search.reach(loaderInUse);
    for (ModelLoader loader : loaders) {
      if (!loader.isClosed()) {
        search.reach(loader);
      }
    }
    for (Deque<ModelFrame> stack : stacks) {
      for (ModelFrame frame : stack) {
        search.reach(frame.method().loader());
      }
    }
  }

  private boolean hasAnythingWeak() {
    for (ModelGlobal global : globals) {
      if (global.isWeak()) {
        return true;
      }
    }
    return loaders.size() > 1 || !lifecycles.isEmpty();
  }
}
