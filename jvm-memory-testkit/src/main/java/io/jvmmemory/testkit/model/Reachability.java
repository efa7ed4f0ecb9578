package io.jvmmemory.testkit.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds how strongly each object is reachable, in the terms of {@link java.lang.ref}. */
final class Reachability {
  enum Strength {
    STRONG,
    SOFT,
    /** Reachable only from an object that has yet to be finalized or queued. */
    FINALIZER,
    NONE
  }

  private static final Strength[] STRENGTHS = Strength.values();

  /** The strongly or softly reachable reference objects that have a referent. */
  final List<ModelObject> liveReferences = new ArrayList<>();

  private final ArrayDeque<ModelObject> unscanned = new ArrayDeque<>();

  /** A mark is this plus a strength. Lower ones are left from earlier searches. */
  private int base;

  private Strength strength = Strength.STRONG;

  /** Starts a new search for what is strongly reachable. */
  void restart() {
    base += STRENGTHS.length;
    strength = Strength.STRONG;
    liveReferences.clear();
  }

  /** Finishes the search at the present strength, and goes on at the next. */
  void weaken() {
    do {
      while (!unscanned.isEmpty()) {
        scan(unscanned.pop());
      }
      if (strength != Strength.FINALIZER) {
        followConditionalSlots();
      }
    } while (!unscanned.isEmpty());
    strength = STRENGTHS[strength.ordinal() + 1];
  }

  void reach(@Nullable ModelObject object) {
    if (object != null && object.mark < base) {
      object.mark = base + strength.ordinal();
      unscanned.push(object);
    }
  }

  void reach(ModelLoader first) {
    for (ModelLoader loader = first;
        loader != null && loader.mark < base;
        loader = loader.parent()) {
      loader.mark = base + strength.ordinal();
      for (ModelObject object : loader.kept) {
        reach(object);
      }
    }
  }

  Strength of(ModelObject object) {
    return strengthOf(object.mark);
  }

  Strength of(ModelLoader loader) {
    return strengthOf(loader.mark);
  }

  /** Returns whether {@code object} is strongly or softly reachable. */
  boolean isLive(ModelObject object) {
    return of(object).compareTo(Strength.SOFT) <= 0;
  }

  private Strength strengthOf(int mark) {
    return mark < base ? Strength.NONE : STRENGTHS[mark - base];
  }

  private void scan(ModelObject object) {
    reach(object.type().loader());
    @Nullable ModelObject[] slots = object.references;
    Role role = object.type().role();
    // What a finalizer can still get from a reference must be there for it.
    boolean weak = role.isReference() && (strength != Strength.FINALIZER || object.mayBeCleared);
    if (weak && strength != Strength.FINALIZER && slots[Role.REFERENT] != null) {
      liveReferences.add(object);
    }
    for (int slot = 0; slot < slots.length; slot++) {
      if (!weak || !(slot == Role.REFERENT || (role == Role.EPHEMERON && slot == Role.VALUE))) {
        reach(slots[slot]);
      }
    }
  }

  private void followConditionalSlots() {
    for (ModelObject reference : liveReferences) {
      Role role = reference.type().role();
      if (role == Role.EPHEMERON && isLive(reference.referent())) {
        reach(reference.reference(Role.VALUE));
      } else if (role == Role.SOFT && strength == Strength.SOFT) {
        reach(reference.referent());
      }
    }
  }
}
