package io.jvmmemory.testkit.operations;

import io.jvmmemory.testkit.model.ModelGlobal;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.thread.GlobalHandle;
import org.jspecify.annotations.Nullable;

/** The global handles and pins of a program. */
final class Globals {
  private record Global(ModelGlobal model, GlobalHandle real) {}

  private final Mutator mutator;
  private final @Nullable Global[] globals = new Global[Mutator.GLOBALS];

  Globals(Mutator mutator) {
    this.mutator = mutator;
  }

  /** Puts a new handle to {@code object} in place of an earlier one. */
  void set(int choice, GlobalHandle handle, ModelObject object, boolean weak) {
    close(choice);
    globals[Math.floorMod(choice, globals.length)] =
        new Global(mutator.model().newGlobal(object, weak), handle);
  }

  /** Sets a variable to the object of a global handle, if that is open. */
  void load(int target, int choice) {
    Global global = globals[Math.floorMod(choice, globals.length)];
    if (global != null) {
      MutatorThread thread = mutator.thread();
      mutator.assign(
          target,
          isCleared(global) ? null : global.model().object(),
          thread.scope().resolve(global.real()),
          thread);
    }
  }

  /** Closes a global handle, if it is open. */
  void close(int choice) {
    int number = Math.floorMod(choice, globals.length);
    Global global = globals[number];
    if (global != null) {
      global.real().close();
      mutator.model().close(global.model());
      globals[number] = null;
    }
  }

  void compare(Addresses addresses) {
    for (Global global : globals) {
      if (global != null && !isCleared(global) && !global.model().isWeak()) {
        MutatorThread thread = mutator.thread();
        thread.expect(
            addresses, global.model().object(), thread.real().raw().resolve(global.real()));
      }
    }
  }

  private boolean isCleared(Global global) {
    return mutator.settle(global.model(), global.real().isCleared(), "a global handle");
  }
}
