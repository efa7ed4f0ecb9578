package io.jvmmemory.testkit.model;

import java.util.ArrayList;
import java.util.List;

/**
 * The choices that a collection was seen to make. The model follows them, and {@link
 * ReferenceModel#collected} then judges whether they were allowed.
 */
public final class Observation {
  /**
   * A reference that has lost its referent. It is not <em>fresh</em> if that may have happened in
   * an earlier collection, while the program had no way to it.
   */
  record Clearing(ModelObject reference, ModelObject referent, boolean fresh) {}

  final List<Clearing> clearings = new ArrayList<>();
  final List<ModelObject> finalizable = new ArrayList<>();
  final List<ModelObject> pending = new ArrayList<>();
  final List<ModelLoader> unloaded = new ArrayList<>();

  /** Starts with nothing seen. */
  public Observation() {}

  /** Notes whether a reference object is cleared. */
  public void sawReference(ModelObject reference, boolean cleared) {
    ModelObject referent = reference.reference(Role.REFERENT);
    if (cleared && referent != null) {
      clearings.add(new Clearing(reference, referent, !reference.mayBeCleared));
      reference.clearReferent();
    }
    reference.mayBeCleared = false;
    reference.lastSeenIn = this;
  }

  /** Notes that an object waits for finalization, whether or not it did before. */
  public void sawWaiting(ModelObject object) {
    finalizable.add(object);
  }

  /** Notes that a reference is on its way to its queue, whether or not it was before. */
  public void sawPending(ModelObject reference) {
    pending.add(reference);
  }

  /** Notes that a loader has been unloaded. */
  public void sawUnloaded(ModelLoader loader) {
    unloaded.add(loader);
  }

  /**
   * Ends an observation that follows no collection.
   *
   * @throws ReferenceRule.Breach if it saw a reference that no earlier one could have cleared
   */
  public void expectNoClearing() {
    for (Clearing clearing : clearings) {
      if (clearing.fresh()) {
        throw ReferenceRule.STRONG_IS_KEPT.breach(
            clearing.reference(), "no collection could have cleared " + clearing.reference());
      }
    }
  }
}
