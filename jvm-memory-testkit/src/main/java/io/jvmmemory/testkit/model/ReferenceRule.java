package io.jvmmemory.testkit.model;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the Java platform and the API promise about all that is weaker than a root. */
public enum ReferenceRule {
  /** What is strongly reachable is never cleared, finalized, unloaded or freed. */
  STRONG_IS_KEPT,
  /**
   * Soft references go first, then all weak ones to an object at once, then it is finalized, and
   * only then do phantom references, weak handles, direct buffers and its class let go of it.
   */
  STRENGTHS_IN_ORDER,
  /** An object waits for finalization at most once, and only if it has a finalizer. */
  FINALIZED_ONCE,
  /** The live references that a collection clears are queued in that pause, and no others. */
  CLEARED_IS_QUEUED,
  /** A soft referent outlives the first collection after a use, unless memory is running out. */
  USED_SOFT_IS_KEPT,
  /** Every softly reachable object is let go before memory runs out. */
  SOFT_CLEARED_BEFORE_EXHAUSTION,
  /** A complete collection clears, finalizes, unloads and frees all that it may. */
  DEAD_IS_CLEARED;

  /** Returns the failure to throw when this rule is broken for {@code object}. */
  public Breach breach(@Nullable ModelObject object, String detail) {
    return new Breach(this, object, detail);
  }

  /** The runtime did what the model forbids, or left undone what it demands. */
  public static final class Breach extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ReferenceRule rule;
    private final transient @Nullable ModelObject object;

    private Breach(ReferenceRule rule, @Nullable ModelObject object, String detail) {
      super(detail);
      this.rule = rule;
      this.object = object;
    }

    /** Returns the rule. */
    public ReferenceRule rule() {
      return rule;
    }

    /** Returns the object that was wronged, if there is one. */
    public Optional<ModelObject> object() {
      return Optional.ofNullable(object);
    }
  }
}
