package io.jvmmemory.testkit.model;

/**
 * A hold on an object from outside the heap, and what the collections so far may have done to it: a
 * global handle, a pin, or weakly an entry of the string table or a direct buffer's owner.
 */
public final class ModelGlobal {
  private final ModelObject object;
  private final boolean weak;
  private boolean mayBeCleared;
  private boolean mustBeCleared;

  ModelGlobal(ModelObject object, boolean weak) {
    this.object = object;
    this.weak = weak;
  }

  /** Returns the object that the handle was made for. */
  public ModelObject object() {
    return object;
  }

  /** Returns whether the handle lets its object die. */
  public boolean isWeak() {
    return weak;
  }

  /** Returns whether the real handle may be in this state. */
  public boolean allows(boolean cleared) {
    return cleared ? mayBeCleared : !mustBeCleared;
  }

  /** Records that the real handle was seen in a state that it {@linkplain #allows may} be in. */
  public void settle(boolean cleared) {
    mayBeCleared = cleared;
    mustBeCleared = cleared;
  }

  void foundUnreachable(boolean complete) {
    mayBeCleared = true;
    mustBeCleared |= complete;
  }
}
