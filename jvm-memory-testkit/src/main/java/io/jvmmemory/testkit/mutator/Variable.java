package io.jvmmemory.testkit.mutator;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.thread.Handle;

/**
 * A reference that the program holds, in the model and in the runtime.
 *
 * @param object the model's object
 * @param type its type
 * @param handle the runtime's handle to it
 * @param thread the thread that owns the handle
 * @param scopeDepth how many scopes that thread had open when the handle was made
 */
public record Variable(
    ModelObject object, BoundType type, Handle handle, MutatorThread thread, int scopeDepth) {
  /** Returns whether this is an array. */
  public boolean isArray() {
    return type.model().isArray();
  }

  /** Returns whether this is the mirror of a class. */
  public boolean isMirror() {
    return type.model().name().equals(Classes.MIRROR);
  }

  JvmField field(int slot) {
    return type.fields().get(slot);
  }
}
