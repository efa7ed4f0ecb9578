package io.jvmmemory.testkit.operations;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.Root;
import io.jvmmemory.testkit.model.Duties;
import io.jvmmemory.testkit.model.ModelLoader;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.model.Observation;
import io.jvmmemory.testkit.model.ReferenceModel;
import io.jvmmemory.testkit.model.ReferenceRule;
import io.jvmmemory.testkit.snapshot.HeapCamera;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import io.jvmmemory.testkit.snapshot.HeapSnapshot.RootSnapshot;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.Transition;
import io.jvmmemory.testkit.snapshot.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Checks each collection against the invariants and the model. */
final class CollectionMonitor implements CollectionListener {
  private final Heap heap;
  private final HeapCamera camera;
  private final ReferenceModel model;
  private final Classes classes;
  private final Addresses addresses;
  private final History history;
  private final QueueWatch queues;
  private final List<Invariant> invariants = new ArrayList<>();
  private final boolean complete;
  private final boolean incremental;

  private @Nullable HeapSnapshot before;
  private @Nullable HeapSnapshot latest;
  private @Nullable CollectionCause lastFullCause;
  private long collections;
  private long fullCollections;

  /**
   * The collections before the call in progress, if that can change the heap only by allocating.
   */
  private long quietSince = Long.MAX_VALUE;

  /** The usage may not show an allocation, if it takes the place of a dead object. */
  private long allocatedAtLatest;

  private boolean rootsInDoubt;
  private int longestPrimitiveArray;

  CollectionMonitor(
      Jvm jvm,
      ReferenceModel model,
      Classes classes,
      Addresses addresses,
      History history,
      List<Invariant> rules) {
    this.history = history;
    this.model = model;
    this.classes = classes;
    this.addresses = addresses;
    heap = jvm.heap();
    camera = new HeapCamera(heap);
    camera.limitPrimitiveElements(1);
    queues = new QueueWatch(heap, model.lifecycles());
    Set<Capability> capabilities = jvm.configuration().capabilities();
    for (Invariant rule : rules) {
      if (rule.appliesTo(capabilities)) {
        invariants.add(rule);
      }
    }
    complete = capabilities.contains(Capability.COMPLETE);
    incremental = capabilities.contains(Capability.INCREMENTAL);
  }

  @Override
  public void collectionStarted(CollectionKind kind, CollectionCause cause) {
    String name = nameOf(kind, cause);
    history.setMoment("at the start of " + name);
    boolean queued = queues.catchUp();
    boolean unchanged =
        !queued
            && collections > quietSince
            && allocatedAtLatest == heap.statistics().allocatedBytes()
            && requireNonNull(latest).usage().equals(heap.usage());
    before = unchanged ? latest : camera.take();
    history.setMoment("during " + name);
  }

  @Override
  public void collectionFinished(CollectionEvent event) {
    String name = nameOf(event.kind(), event.cause());
    history.add(event);
    history.setMoment("at the end of " + name);
    HeapSnapshot start = requireNonNull(before);
    Transition transition = new Transition(latest, start, event, camera.take());
    latest = transition.after();
    allocatedAtLatest = heap.statistics().allocatedBytes();
    for (Invariant invariant : invariants) {
      invariant.enforce(transition);
    }
    boolean full = event.kind() == CollectionKind.FULL;
    List<ModelLoader> unloaded = classes.forgetUnloaded();
    Observation seen = compare(transition.after(), start, transition::indexAfter);
    unloaded.forEach(seen::sawUnloaded);
    try {
      model.collected(seen, new Duties(full && complete, isLastResort(event.cause()), incremental));
    } catch (ReferenceRule.Breach breach) {
      throw explain(breach, start, transition.after());
    }
    queues.collectionFinished();
    history.setMoment("after " + name);
    collections++;
    if (full) {
      fullCollections++;
      lastFullCause = event.cause();
    }
  }

  /** Compares the heap with the model, outside a pause. */
  void compareNow() {
    HeapSnapshot now = camera.take();
    try {
      compare(now, now, index -> index).expectNoClearing();
    } catch (ReferenceRule.Breach breach) {
      throw explain(breach, now, now);
    }
  }

  /** Starts a call in which one collection's picture of the heap can serve the next. */
  void startQuietCall() {
    quietSince = collections;
  }

  void endCall() {
    quietSince = Long.MAX_VALUE;
    queues.expectAllQueued();
  }

  /**
   * Has snapshots hold all of the model's arrays, with an element to spare to show a wrong length,
   * but not the megabytes of ballast that fill a heap.
   */
  void coverPrimitiveArray(int length) {
    longestPrimitiveArray = Math.max(longestPrimitiveArray, length);
    camera.limitPrimitiveElements(longestPrimitiveArray + 1);
  }

  /**
   * A root that the program does not know of would keep garbage alive unnoticed. A call may hold
   * some while it runs, so a surplus in a pause is only a reason to count again afterwards.
   */
  void countRootsIfInDoubt() {
    if (rootsInDoubt) {
      rootsInDoubt = false;
      List<Root> roots = heap.roots();
      int surplus = -model.programRoots().size();
      for (Root root : roots) {
        surplus += belongsToProgram(root.kind()) ? 1 : 0;
      }
      if (surplus != 0) {
        throw Mutator.disagreement(
            "the program holds " + model.programRoots() + ", but the heap has the roots " + roots);
      }
    }
  }

  long collections() {
    return collections;
  }

  long fullCollections() {
    return fullCollections;
  }

  boolean wasLastResort() {
    return isLastResort(lastFullCause);
  }

  /** Names the collection in progress as its event will. */
  private String nameOf(CollectionKind kind, CollectionCause cause) {
    return "GC(" + collections + ") " + kind + " (" + cause + ")";
  }

  private Observation compare(HeapSnapshot now, HeapSnapshot known, IntUnaryOperator forwarding) {
    List<ModelObject> roots = model.programRoots();
    int surplus = -roots.size();
    for (RootSnapshot root : now.roots()) {
      surplus += belongsToProgram(root.kind()) ? 1 : 0;
    }
    rootsInDoubt |= surplus != 0;
    ModelComparison comparison = new ModelComparison(now, addresses);
    comparison.addRoots(roots, known, forwarding);
    comparison.addMirrors(classes.all());
    comparison.addQueuedRoots(model.lifecycles());
    return comparison.finish();
  }

  private Violation explain(ReferenceRule.Breach breach, HeapSnapshot start, HeapSnapshot end) {
    long address = breach.object().map(addresses::of).orElse(Addresses.UNKNOWN);
    HeapSnapshot where = address == Addresses.UNKNOWN ? start : end;
    int index =
        where.indexOf(
            address == Addresses.UNKNOWN
                ? breach.object().map(addresses::formerlyOf).orElse(address)
                : address);
    return new Violation(
        breach.rule().name(),
        String.valueOf(breach.getMessage()),
        index < 0 ? null : where.object(index));
  }

  private static boolean belongsToProgram(Root.Kind kind) {
    return switch (kind) {
      case FRAME, HANDLE, GLOBAL_HANDLE, PIN -> true;
      case CLASS, FINALIZER, PENDING_REFERENCE -> false;
    };
  }

  private static boolean isLastResort(@Nullable CollectionCause cause) {
    return cause == CollectionCause.LAST_RESORT || cause == CollectionCause.METADATA_LAST_RESORT;
  }
}
