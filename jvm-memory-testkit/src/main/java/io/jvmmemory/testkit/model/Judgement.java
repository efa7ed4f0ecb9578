package io.jvmmemory.testkit.model;

import static io.jvmmemory.testkit.model.ReferenceRule.CLEARED_IS_QUEUED;
import static io.jvmmemory.testkit.model.ReferenceRule.DEAD_IS_CLEARED;
import static io.jvmmemory.testkit.model.ReferenceRule.FINALIZED_ONCE;
import static io.jvmmemory.testkit.model.ReferenceRule.SOFT_CLEARED_BEFORE_EXHAUSTION;
import static io.jvmmemory.testkit.model.ReferenceRule.STRENGTHS_IN_ORDER;
import static io.jvmmemory.testkit.model.ReferenceRule.STRONG_IS_KEPT;
import static io.jvmmemory.testkit.model.ReferenceRule.USED_SOFT_IS_KEPT;

import io.jvmmemory.testkit.model.Lifecycles.Waiting;
import io.jvmmemory.testkit.model.Observation.Clearing;
import io.jvmmemory.testkit.model.Reachability.Strength;
import java.util.ArrayList;
import java.util.List;

/**
 * Holds one collection to the {@link ReferenceRule}s.
 *
 * <p>A collector chooses which soft references to keep and, unless it must be complete, how much
 * garbage to find. So reachability is worked out in the graph that it left, from the roots that it
 * was given. That needs no knowledge of generations or marking cycles: whenever an object died, it
 * may be let go only by a collection during which it is still dead.
 */
final class Judgement {
  private final ReferenceModel model;
  private final Lifecycles lifecycles;
  private final Reachability reachability;
  private final Observation seen;
  private final Duties duties;

  /** The objects that the collection found to be weakly reachable at best. */
  private final List<ModelObject> condemned = new ArrayList<>();

  Judgement(ReferenceModel model, Reachability reachability, Observation seen, Duties duties) {
    this.model = model;
    this.reachability = reachability;
    this.seen = seen;
    this.duties = duties;
    lifecycles = model.lifecycles();
  }

  void pass(long collection) {
    search();
    judgeFinalization(collection);
    seen.clearings.forEach(this::judgeClearing);
    judgePending();
    reachability.liveReferences.forEach(this::judgeUncleared);
    judgeLoaders();
    for (ModelGlobal global : model.globals) {
      if (reachability.of(global.object()) == Strength.NONE) {
        global.foundUnreachable(duties.complete());
      }
    }
    lifecycles.references.removeIf(this::isFinished);
    lifecycles.references.forEach(reference -> reference.usedSinceCollection = false);
  }

  private void search() {
    reachability.restart();
    model.reachRoots(reachability);
    lifecycles.waiting.forEach(entry -> reachability.reach(entry.object()));
    lifecycles.pending.forEach(reachability::reach);
    reachability.weaken();
    reachability.weaken();
    for (ModelObject reference : lifecycles.references) {
      ModelObject referent = reference.reference(Role.REFERENT);
      if (!seen.equals(reference.lastSeenIn)
          && referent != null
          && !reachability.isLive(referent)) {
        reference.mayBeCleared = true;
      }
    }
    lifecycles.unfinalized.forEach(reachability::reach);
    if (!duties.complete()) {
      // A reference that is floating garbage may be queued too.
      seen.pending.forEach(reachability::reach);
    }
    reachability.weaken();
  }

  private void judgeFinalization(long collection) {
    for (Waiting entry : lifecycles.waiting) {
      if (!seen.finalizable.remove(entry.object())) {
        throw STRONG_IS_KEPT.breach(
            entry.object(), entry.object() + " has left the finalizer queue");
      }
    }
    for (ModelObject object : seen.finalizable) {
      if (!lifecycles.unfinalized.remove(object)) {
        throw FINALIZED_ONCE.breach(object, object + " is in the finalizer queue twice");
      }
      expectWeakerThan(Strength.SOFT, object, "waits for finalization");
      lifecycles.waiting.add(new Waiting(object, collection));
      condemned.add(object);
    }
    for (ModelObject object : lifecycles.unfinalized) {
      if (duties.complete() && !reachability.isLive(object)) {
        throw DEAD_IS_CLEARED.breach(
            object, object + " is dead, but does not wait for finalization");
      }
    }
  }

  private void judgeClearing(Clearing clearing) {
    ModelObject reference = clearing.reference();
    Role role = reference.type().role();
    if (!clearing.fresh()) {
      return;
    }
    if (role == Role.PHANTOM) {
      expectWeakerThan(Strength.FINALIZER, clearing.referent(), "has lost a phantom reference");
    } else {
      expectWeakerThan(Strength.SOFT, clearing.referent(), "has been cleared from a reference");
      condemned.add(clearing.referent());
    }
    if (role == Role.SOFT
        && reference.usedSinceCollection
        && !duties.lastResort()
        && !duties.incremental()) {
      throw USED_SOFT_IS_KEPT.breach(reference, reference + " has just been used, but is cleared");
    }
    if (reference.reference(Role.QUEUE_TO_JOIN) != null
        && reachability.isLive(reference)
        && !seen.pending.contains(reference)) {
      throw CLEARED_IS_QUEUED.breach(reference, reference + " is cleared, but not queued");
    }
  }

  private void judgePending() {
    for (ModelObject reference : lifecycles.pending) {
      if (!seen.pending.remove(reference)) {
        throw CLEARED_IS_QUEUED.breach(reference, reference + " was lost on the way to its queue");
      }
    }
    for (ModelObject reference : seen.pending) {
      boolean due =
          seen.clearings.removeIf(clearing -> clearing.reference().equals(reference))
              && reference.reference(Role.QUEUE_TO_JOIN) != null
              && reachability.of(reference) != Strength.NONE;
      if (!due) {
        throw CLEARED_IS_QUEUED.breach(
            reference, reference + " is queued, but is dead or has not just been cleared");
      }
      lifecycles.pending.add(reference);
    }
  }

  private void judgeUncleared(ModelObject reference) {
    ModelObject referent = reference.referent();
    Role role = reference.type().role();
    if (role != Role.PHANTOM && condemned.contains(referent)) {
      throw STRENGTHS_IN_ORDER.breach(
          referent, referent + " was found dead, but " + reference + " still gives it out");
    }
    if (!duties.complete()) {
      return;
    }
    if (role == Role.SOFT && duties.lastResort() && reachability.of(referent) != Strength.STRONG) {
      throw SOFT_CLEARED_BEFORE_EXHAUSTION.breach(
          referent, referent + " is only softly reachable, and memory is running out");
    }
    if (role == Role.PHANTOM
        ? reachability.of(referent) == Strength.NONE
        : !reachability.isLive(referent)) {
      throw DEAD_IS_CLEARED.breach(
          referent, referent + " is dead, but " + reference + " is not cleared");
    }
  }

  private void judgeLoaders() {
    for (ModelLoader loader : seen.unloaded) {
      Strength strength = reachability.of(loader);
      if (strength != Strength.NONE) {
        throw ruleThatKeeps(strength)
            .breach(null, loader + " is unloaded, but its reachability is " + strength);
      }
      model.loaders.remove(loader);
    }
    for (ModelLoader loader : model.loaders) {
      if (duties.complete() && reachability.of(loader) == Strength.NONE) {
        throw DEAD_IS_CLEARED.breach(null, loader + " is dead, but not unloaded");
      }
    }
  }

  private boolean isFinished(ModelObject reference) {
    return reference.reference(Role.REFERENT) == null
        || (duties.complete() && reachability.of(reference) == Strength.NONE);
  }

  private void expectWeakerThan(Strength limit, ModelObject object, String fate) {
    Strength strength = reachability.of(object);
    if (strength.compareTo(limit) <= 0) {
      throw ruleThatKeeps(strength)
          .breach(object, object + " " + fate + ", but its reachability is " + strength);
    }
  }

  private static ReferenceRule ruleThatKeeps(Strength strength) {
    return strength == Strength.STRONG ? STRONG_IS_KEPT : STRENGTHS_IN_ORDER;
  }
}
