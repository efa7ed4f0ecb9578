package io.jvmmemory.testkit.operations;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.model.Role;
import io.jvmmemory.thread.Handle;
import org.jspecify.annotations.Nullable;

/**
 * A reference that the program holds, in the model and in the runtime.
 *
 * @param object the model's object
 * @param type its type
 * @param handle the runtime's handle to it
 * @param thread the thread that owns the handle
 * @param scopeDepth how many scopes that thread had open when the handle was made
 */
record Variable(
    ModelObject object, BoundType type, Handle handle, MutatorThread thread, int scopeDepth) {
  /** Returns whether this is an array. */
  boolean isArray() {
    return type.model().isArray();
  }

  /** Returns what the object is to the runtime. */
  Role role() {
    return type.model().role();
  }

  /** Returns the runtime's field for a slot of an object that is no array. */
  JvmField field(int slot) {
    return type.fields().get(slot);
  }

  /** Returns the model's object of a variable that may be null. */
  static @Nullable ModelObject objectOf(@Nullable Variable variable) {
    return variable == null ? null : variable.object;
  }

  /** Returns the handle of a variable that may be null. */
  static @Nullable Handle handleOf(@Nullable Variable variable) {
    return variable == null ? null : variable.handle;
  }
}
