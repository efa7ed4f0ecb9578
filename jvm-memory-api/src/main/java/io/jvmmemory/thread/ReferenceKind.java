package io.jvmmemory.thread;

/** The kinds of reference object, strongest first, as in {@link java.lang.ref}. */
public enum ReferenceKind {
  /**
   * Kept while it has been used lately and memory is plentiful; always cleared before memory runs
   * out.
   */
  SOFT,
  /** Cleared once its referent is only weakly reachable, before that is finalized. */
  WEAK,
  /** Cleared once its referent is unreachable and finalized. It never returns the referent. */
  PHANTOM
}
