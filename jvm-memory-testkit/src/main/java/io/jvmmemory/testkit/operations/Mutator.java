package io.jvmmemory.testkit.operations;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.options.Era;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.testkit.model.ModelFrame;
import io.jvmmemory.testkit.model.ModelGlobal;
import io.jvmmemory.testkit.model.ModelLoader;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.model.ReferenceModel;
import io.jvmmemory.testkit.model.ReferenceRule;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.Violation;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state of a running program, in the model and in the runtime.
 *
 * <p>Any number names some variable, thread or class, and a variable that does not suit an
 * operation stands for the next one that does. So an operation still means something when others
 * have been removed from its program.
 *
 * <p>An operation of your own changes what is reachable by {@linkplain #apply applying} standard
 * ones, which keep the model in step. It makes objects of its own in {@link #withScope}.
 */
public final class Mutator {
  /** The rule that the runtime holds and returns what the reference model does. */
  static final String AGREES_WITH_MODEL = "AGREES_WITH_MODEL";

  /** The rule that only a full collection can prove the heap exhausted. */
  static final String FULL_COLLECTION_FIRST = "FULL_COLLECTION_FIRST";

  /** The rule that a new object or buffer holds only zeros and nulls. */
  static final String NEW_MEMORY_IS_ZERO = "NEW_MEMORY_IS_ZERO";

  /** The number of variables. */
  static final int VARIABLES = 8;

  /** The number of global handles. */
  static final int GLOBALS = 4;

  /** The most threads at one time. */
  static final int THREADS = 3;

  private final Jvm jvm;
  private final Set<Capability> capabilities;
  private final ReferenceModel model = new ReferenceModel(VARIABLES);
  private final Addresses addresses = new Addresses();
  private final History history = new History();
  private final CollectionMonitor monitor;
  private final Classes classes;
  private final Globals globals;
  private final Buffers buffers;
  private final Strings strings;
  private final @Nullable Variable[] variables = new Variable[VARIABLES];
  private final @Nullable MutatorThread[] threads = new MutatorThread[THREADS];
  private int currentThread;
  private long collectionsCompared;
  private long allocations;
  private long exhaustions;

  /** Takes over a new runtime, and holds its collections to those invariants that apply. */
  public Mutator(Jvm jvm, List<Invariant> invariants) {
    this.jvm = jvm;
    capabilities = jvm.configuration().capabilities();
    classes = new Classes(jvm.methodArea(), model);
    globals = new Globals(this);
    buffers = new Buffers(this, jvm.directMemory());
    strings = new Strings(this, jvm.configuration().options().get(JvmOptions.ERA) == Era.JDK6);
    monitor = new CollectionMonitor(jvm, model, classes, addresses, history, invariants);
    jvm.heap().addListener(monitor);
  }

  /** Returns the failure to throw when the runtime and the model differ. */
  static Violation disagreement(String detail) {
    return new Violation(AGREES_WITH_MODEL, detail);
  }

  /** Returns the runtime's heap. */
  public Heap heap() {
    return jvm.heap();
  }

  /** Returns the runtime's method area. */
  public MethodArea methodArea() {
    return jvm.methodArea();
  }

  /**
   * Takes one step.
   *
   * @throws Violation if the runtime and the model differ
   */
  public void apply(Operation operation) {
    perform(operation);
    // Handles, frames and buffers cannot be seen in a pause.
    if (monitor.collections() != collectionsCompared) {
      compareOutsideHeap();
    }
  }

  /** Takes a step that is part of another, and leaves the comparison to the end of that. */
  void perform(Operation operation) {
    history.record(operation, () -> operation.applyTo(this));
  }

  /** Adds to the {@link #history} something that is no operation. */
  void note(String deed) {
    history.add(deed);
  }

  /**
   * Tells, for a failure's message, which collection the program has reached, and the latest
   * operations with their parts and collections.
   */
  public String history() {
    return history.toString();
  }

  /**
   * Runs {@code action} in a new scope of the current thread. The model does not know of the
   * objects that it makes, so they must be garbage once the scope has closed, and be neither
   * finalizable nor reference objects.
   *
   * @return false if the heap ran out of memory, which ended the action
   */
  public boolean withScope(Consumer<HandleScope> action) {
    try (HandleScope scope = thread().real().openScope()) {
      return hasRoomFor(() -> action.accept(scope));
    }
  }

  /**
   * Ends the program with a full collection, and compares everything with the model.
   *
   * @throws Violation if they differ
   */
  public void finish() {
    history.record("the full collection that ends every program", () -> heap().collect());
    monitor.endCall();
    monitor.compareNow();
    compareOutsideHeap();
  }

  /** Returns whether the collector declares {@code capability}. */
  public boolean collectorIs(Capability capability) {
    return capabilities.contains(capability);
  }

  /** Returns the reference model. */
  ReferenceModel model() {
    return model;
  }

  /** Returns the loaders and classes. */
  Classes classes() {
    return classes;
  }

  /** Returns the global handles and pins. */
  Globals globals() {
    return globals;
  }

  /** Returns the direct buffers. */
  Buffers buffers() {
    return buffers;
  }

  /** Returns the strings. */
  Strings strings() {
    return strings;
  }

  /** Returns the thread that runs the next operation, starting it if need be. */
  MutatorThread thread() {
    MutatorThread thread = threads[currentThread];
    if (thread == null) {
      BoundMethod bottom = classes.method(Callee.GUARDED);
      thread =
          new MutatorThread(
              jvm.newThread("thread-" + currentThread), model.stack(currentThread), bottom);
      threads[currentThread] = thread;
    }
    return thread;
  }

  /** Lets another thread run. */
  void switchThread(int choice) {
    currentThread = Math.floorMod(choice, THREADS);
  }

  /** Ends the current thread, and with it its frames and variables. */
  void endThread() {
    thread().end();
    forgetVariablesOfClosedScopes();
    threads[currentThread] = null;
  }

  /** Closes the innermost scope with its variables, unless it is the last or a native frame's. */
  void closeScope() {
    thread().closeScope();
    forgetVariablesOfClosedScopes();
  }

  /** Pops the model's current frame, which the runtime has completed, with its local references. */
  ModelFrame frameCompleted() {
    ModelFrame frame = thread().popModelFrame();
    forgetVariablesOfClosedScopes();
    return frame;
  }

  /** Returns this very variable, unless it is null. */
  Optional<Variable> variable(int number) {
    return Optional.ofNullable(variables[Math.floorMod(number, VARIABLES)]);
  }

  /** Returns the first variable at or after {@code choice} that is not null. */
  Optional<Variable> choose(int choice) {
    return choose(choice, variable -> true);
  }

  /** Returns the first variable at or after {@code choice} that is {@code suitable}. */
  Optional<Variable> choose(int choice, Predicate<Variable> suitable) {
    for (int i = 0; i < VARIABLES; i++) {
      Variable variable = variables[Math.floorMod(choice + i, VARIABLES)];
      if (variable != null && suitable.test(variable)) {
        return Optional.of(variable);
      }
    }
    return Optional.empty();
  }

  /** Returns the variable that {@link #choose(int)} does, or null if {@code choice} is negative. */
  @Nullable Variable chooseOrNull(int choice) {
    return choice < 0 ? null : choose(choice).orElse(null);
  }

  /**
   * Sets a variable to a new handle in the innermost scope of {@code owner}, which the model says
   * is one to {@code expected}.
   */
  void assign(
      int target, @Nullable ModelObject expected, @Nullable Handle handle, MutatorThread owner) {
    int number = Math.floorMod(target, VARIABLES);
    clear(number);
    addresses.expect(expected, handle);
    if (expected != null && handle != null) {
      BoundType type = classes.typeOf(expected);
      if (!type.real().equals(handle.type())) {
        throw disagreement("expected " + expected + ", but got " + handle);
      }
      variables[number] = new Variable(expected, type, handle, owner, owner.scopeDepth());
      model.setVariable(number, expected);
    }
  }

  /** Sets a variable to null, releasing its handle. */
  void clear(int target) {
    int number = Math.floorMod(target, VARIABLES);
    Variable variable = variables[number];
    if (variable != null) {
      variable.handle().release();
      forget(number);
    }
  }

  /**
   * Sets a variable to the object that {@code allocation} makes in the innermost scope of {@code
   * owner}, if the heap has room. The model's object starts with all slots zero.
   */
  Optional<Variable> create(
      int target, BoundType type, int slotCount, MutatorThread owner, Supplier<Handle> allocation) {
    Runnable creation =
        () -> {
          Handle handle = allocation.get();
          ModelObject object = newObject(type, slotCount);
          assign(target, object, handle, owner);
          if (type.model().hasFinalizer() || type.model().role().isReference()) {
            object.rememberHash(handle.identityHash());
            model.lifecycles().register(object);
          }
        };
    return tryAllocating(type.model().loader(), creation) ? variable(target) : Optional.empty();
  }

  /** Returns a number that no other object of this program has, from which to fill a new one. */
  long nextSerialNumber() {
    return ++allocations;
  }

  /**
   * Runs something that allocates, and returns whether the heap had room for it. It may change the
   * heap and its roots only after it has allocated.
   */
  boolean tryAllocating(Runnable allocation) {
    return tryAllocating(model.bootLoader(), allocation);
  }

  /** As {@link #tryAllocating(Runnable)}, for a call that keeps {@code loader} while it runs. */
  boolean tryAllocating(ModelLoader loader, Runnable allocation) {
    model.setLoaderInUse(loader);
    if (!loader.isClosed()) {
      monitor.startQuietCall();
    }
    return hasRoomFor(allocation);
  }

  private boolean hasRoomFor(Runnable allocation) {
    long fullCollections = monitor.fullCollections();
    boolean room = true;
    try {
      allocation.run();
    } catch (JvmOutOfMemoryException e) {
      if (monitor.fullCollections() == fullCollections) {
        throw new Violation(FULL_COLLECTION_FIRST, "out of memory with " + heap().usage());
      }
      if (!monitor.wasLastResort()) {
        throw new Violation(
            ReferenceRule.SOFT_CLEARED_BEFORE_EXHAUSTION.name(),
            "out of memory with no collection of last resort");
      }
      exhaustions++;
      room = false;
    }
    model.setLoaderInUse(model.bootLoader());
    monitor.endCall();
    return room;
  }

  /** Runs something that does nothing but collect, which saves snapshots if it does so often. */
  void collect(Consumer<Heap> collections) {
    monitor.startQuietCall();
    collections.accept(heap());
    monitor.endCall();
  }

  /** Returns how often the heap had no room. */
  public long exhaustions() {
    return exhaustions;
  }

  ModelObject newObject(BoundType type, int slotCount) {
    if (type.model().isArray() && type.model().slotType(0) != ValueType.REFERENCE) {
      monitor.coverPrimitiveArray(slotCount);
    }
    return model.newObject(type.model(), slotCount);
  }

  /** Checks that {@code holder} may be in the state that it was seen in, and returns that. */
  boolean settle(ModelGlobal expected, boolean cleared, String holder) {
    if (!expected.allows(cleared)) {
      throw cleared
          ? new Violation(
              ReferenceRule.STRENGTHS_IN_ORDER.name(),
              holder + " has let go of " + expected.object() + ", which can still be reached")
          : new Violation(
              ReferenceRule.DEAD_IS_CLEARED.name(),
              holder + " has not let go of " + expected.object() + ", which is dead");
    }
    expected.settle(cleared);
    return cleared;
  }

  private void compareOutsideHeap() {
    collectionsCompared = monitor.collections();
    monitor.endCall();
    monitor.countRootsIfInDoubt();
    for (Variable variable : variables) {
      if (variable != null) {
        addresses.expect(variable.object(), variable.handle());
      }
    }
    for (MutatorThread thread : threads) {
      if (thread != null) {
        thread.compareFrames(addresses);
      }
    }
    globals.compare(addresses);
    buffers.compare();
  }

  private void forgetVariablesOfClosedScopes() {
    for (int number = 0; number < VARIABLES; number++) {
      Variable variable = variables[number];
      if (variable != null && variable.scopeDepth() > variable.thread().scopeDepth()) {
        forget(number);
      }
    }
  }

  private void forget(int number) {
    variables[number] = null;
    model.setVariable(number, null);
  }
}
