package io.jvmmemory.testkit.mutator;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.testkit.model.ReferenceModel;
import io.jvmmemory.testkit.snapshot.HeapCamera;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.Transition;
import io.jvmmemory.testkit.snapshot.Violation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks each collection against the invariants, and tells the model that it happened. */
final class CollectionMonitor implements CollectionListener {
  private final HeapCamera camera;
  private final ReferenceModel model;
  private final List<Invariant> invariants;
  private final boolean complete;
  private @Nullable HeapSnapshot latest;
  private long collections;
  private long fullCollections;

  CollectionMonitor(
      HeapCamera camera,
      ReferenceModel model,
      Set<Capability> capabilities,
      List<Invariant> invariants) {
    this.camera = camera;
    this.model = model;
    this.invariants = invariants.stream().filter(rule -> rule.appliesTo(capabilities)).toList();
    complete = capabilities.contains(Capability.COMPLETE);
  }

  @Override
  public void collectionStarted(CollectionKind kind, CollectionCause cause) {
    // A last resort comes straight after another collection, whose picture still holds.
    if (latest == null || cause != CollectionCause.LAST_RESORT) {
      latest = camera.take();
    }
  }

  @Override
  public void collectionFinished(CollectionEvent event) {
    Transition transition = new Transition(requireNonNull(latest), event, camera.take());
    latest = transition.after();
    for (Invariant invariant : invariants) {
      Optional<String> breach = invariant.findBreach(transition);
      if (breach.isPresent()) {
        throw new Violation(invariant.name(), breach.get());
      }
    }
    boolean full = event.kind() == CollectionKind.FULL;
    model.collected(full && complete);
    collections++;
    fullCollections += full ? 1 : 0;
  }

  long collections() {
    return collections;
  }

  long fullCollections() {
    return fullCollections;
  }
}
