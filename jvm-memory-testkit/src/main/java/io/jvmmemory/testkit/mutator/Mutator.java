package io.jvmmemory.testkit.mutator;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.testkit.model.ModelGlobal;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.model.ReferenceModel;
import io.jvmmemory.testkit.snapshot.HeapCamera;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.Violation;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The state of a running program, in the model and in the runtime.
 *
 * <p>Any number names some variable, thread or class, and a variable that does not suit an
 * operation stands for the next one that does. So an operation still means something when others
 * have been removed from its program.
 */
public final class Mutator {
  /** The rule that the runtime holds and returns what the reference model does. */
  public static final String AGREES_WITH_MODEL = "AGREES_WITH_MODEL";

  /** The rule that only a full collection can prove the heap exhausted. */
  public static final String FULL_COLLECTION_FIRST = "FULL_COLLECTION_FIRST";

  /** The number of variables. */
  public static final int VARIABLES = 8;

  /** The number of global handles. */
  public static final int GLOBALS = 4;

  /** The most threads at one time. */
  public static final int THREADS = 3;

  private final Jvm jvm;
  private final ReferenceModel model = new ReferenceModel();
  private final HeapCamera camera;
  private final CollectionMonitor monitor;
  private final Classes classes;
  private final @Nullable Variable[] variables = new Variable[VARIABLES];
  private final Map<Integer, GlobalHandle> globals = new HashMap<>();
  private final Map<Integer, MutatorThread> threads = new TreeMap<>();
  private int currentThread;
  private long collectionsCompared;
  private long allocations;
  private long exhaustions;
  private int longestPrimitiveArray;

  /** Takes over a new runtime, and holds its collections to those invariants that apply. */
  public Mutator(Jvm jvm, List<Invariant> invariants) {
    this.jvm = jvm;
    camera = new HeapCamera(jvm.heap());
    camera.limitPrimitiveElements(0);
    monitor =
        new CollectionMonitor(
            camera, model, jvm.configuration().collector().capabilities(), invariants);
    jvm.heap().addListener(monitor);
    classes = new Classes(jvm.methodArea(), model);
  }

  /** Returns the failure to throw when the runtime and the model differ. */
  public static Violation disagreement(String detail) {
    return new Violation(AGREES_WITH_MODEL, detail);
  }

  /** Returns the runtime's heap. */
  public Heap heap() {
    return jvm.heap();
  }

  /** Returns the classes. */
  public Classes classes() {
    return classes;
  }

  /** Returns the thread that runs the next operation, starting it if need be. */
  public MutatorThread thread() {
    return threads.computeIfAbsent(
        currentThread,
        number ->
            new MutatorThread(
                jvm.newThread("thread-" + number), model.stack(number), classes.method()));
  }

  /** Lets another thread run. */
  public void switchThread(int choice) {
    currentThread = Math.floorMod(choice, THREADS);
  }

  /** Ends the current thread, and with it its frames and variables. */
  public void endThread() {
    MutatorThread thread = thread();
    forgetVariables(thread, 0);
    thread.modelFrames().clear();
    thread.real().close();
    threads.remove(currentThread);
  }

  /** Closes the current thread's innermost scope with its variables, unless it is the last. */
  public void closeScope() {
    MutatorThread thread = thread();
    if (thread.scopeDepth() > 1) {
      forgetVariables(thread, thread.scopeDepth());
      thread.closeScope();
    }
  }

  /** Returns the first variable at or after {@code choice} that is not null. */
  public Optional<Variable> choose(int choice) {
    return choose(choice, variable -> true);
  }

  /** Returns the first variable at or after {@code choice} that is {@code suitable}. */
  public Optional<Variable> choose(int choice, Predicate<Variable> suitable) {
    for (int i = 0; i < VARIABLES; i++) {
      Variable variable = variables[Math.floorMod(choice + i, VARIABLES)];
      if (variable != null && suitable.test(variable)) {
        return Optional.of(variable);
      }
    }
    return Optional.empty();
  }

  /**
   * Sets a variable to a new handle in the innermost scope of {@code owner}, which the model says
   * is one to {@code expected}.
   */
  public void assign(
      int target, @Nullable ModelObject expected, @Nullable Handle handle, MutatorThread owner) {
    int number = Math.floorMod(target, VARIABLES);
    clear(number);
    if (expected == null && handle == null) {
      return;
    }
    if (expected == null
        || handle == null
        || !classes.typeOf(expected).real().equals(handle.type())) {
      throw disagreement("expected " + expected + ", but got " + handle);
    }
    variables[number] =
        new Variable(expected, classes.typeOf(expected), handle, owner, owner.scopeDepth());
    model.variables().put(number, expected);
    if (expected.type().isArray()
        && !expected.isReference(0)
        && expected.slotCount() >= longestPrimitiveArray) {
      // Snapshots hold all of the model's arrays, with an element to spare to show a wrong length,
      // but not the megabytes of ballast that fill a heap.
      longestPrimitiveArray = expected.slotCount();
      camera.limitPrimitiveElements(longestPrimitiveArray + 1);
    }
  }

  /** Sets a variable to null, releasing its handle. */
  public void clear(int target) {
    int number = Math.floorMod(target, VARIABLES);
    Variable variable = variables[number];
    if (variable != null) {
      variable.handle().release();
      forget(number);
    }
  }

  /** Puts a new strong or weak global handle in place of an earlier one. */
  public void setGlobal(int global, Variable value, boolean weak) {
    closeGlobal(global);
    int number = Math.floorMod(global, GLOBALS);
    globals.put(number, weak ? value.handle().newWeakGlobal() : value.handle().newGlobal());
    model.globals().put(number, new ModelGlobal(value.object(), weak));
  }

  /** Sets a variable to the object of a global handle, if that is open. */
  public void loadGlobal(int target, int global) {
    int number = Math.floorMod(global, GLOBALS);
    ModelGlobal expected = model.globals().get(number);
    if (expected != null) {
      GlobalHandle handle = requireNonNull(globals.get(number));
      assign(
          target,
          handle.isCleared() ? null : expected.object(),
          thread().scope().resolve(handle),
          thread());
    }
  }

  /** Closes a global handle, if it is open. */
  public void closeGlobal(int global) {
    int number = Math.floorMod(global, GLOBALS);
    if (model.globals().remove(number) != null) {
      requireNonNull(globals.remove(number)).close();
    }
  }

  /** Returns a number that no other object of this program has, from which to fill a new one. */
  public long nextSerialNumber() {
    return ++allocations;
  }

  /** Runs something that allocates, and returns whether the heap had room for it. */
  public boolean tryAllocating(Runnable allocation) {
    long fullCollections = monitor.fullCollections();
    try {
      allocation.run();
      return true;
    } catch (JvmOutOfMemoryException e) {
      if (monitor.fullCollections() == fullCollections) {
        throw new Violation(FULL_COLLECTION_FIRST, "out of memory with " + heap().usage());
      }
      exhaustions++;
      return false;
    }
  }

  /** Returns how often the heap had no room. */
  public long exhaustions() {
    return exhaustions;
  }

  /** Compares the heap with the model if a collection has run since the last comparison. */
  public void compareIfCollected() {
    if (monitor.collections() != collectionsCompared) {
      compare();
    }
  }

  /** Compares the heap with the model. */
  public void compare() {
    collectionsCompared = monitor.collections();
    ModelComparison comparison = new ModelComparison(camera.take());
    comparison.countRoots(model.programRoots().size());
    for (Variable variable : variables) {
      if (variable != null) {
        comparison.addRoot(variable.object(), variable.handle());
      }
    }
    model
        .globals()
        .forEach(
            (number, global) ->
                compareGlobal(comparison, global, requireNonNull(globals.get(number))));
    threads.values().forEach(comparison::addFrames);
    classes.all().forEach(comparison::addMirror);
    comparison.finish();
  }

  private void compareGlobal(
      ModelComparison comparison, ModelGlobal expected, GlobalHandle actual) {
    boolean cleared = actual.isCleared();
    if (!expected.allows(cleared)) {
      throw disagreement(
          "the global handle to " + expected.object() + (cleared ? " is" : " is not") + " cleared");
    }
    expected.settle(cleared);
    if (!expected.isWeak()) {
      try (HandleScope scope = thread().real().openScope()) {
        comparison.addRoot(expected.object(), scope.resolve(actual));
      }
    }
  }

  private void forgetVariables(MutatorThread thread, int fromScopeDepth) {
    for (int number = 0; number < VARIABLES; number++) {
      Variable variable = variables[number];
      if (variable != null
          && variable.thread().equals(thread)
          && variable.scopeDepth() >= fromScopeDepth) {
        forget(number);
      }
    }
  }

  private void forget(int number) {
    variables[number] = null;
    model.variables().remove(number);
  }
}
