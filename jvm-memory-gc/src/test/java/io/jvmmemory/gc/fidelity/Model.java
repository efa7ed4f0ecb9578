package io.jvmmemory.gc.fidelity;

import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.gc.Script;
import io.jvmmemory.thread.Handle;
import java.util.List;

/** Runs workloads on the model, as {@link ChildMain} does on a real heap. */
final class Model {
  private final Script script;
  private final Handle slots;

  private Model(Script script) {
    this.script = script;
    slots = script.references(Step.SLOTS);
  }

  /** Runs a workload on a model that has nothing but its flags. */
  static Outcome run(Workload workload) {
    try (Script script = new Script(String.join(" ", workload.flags()))) {
      return new Model(script).run(workload.steps());
    }
  }

  private Outcome run(List<Step> steps) {
    script.gc();
    int errors = 0;
    for (Step step : steps) {
      try {
        run(step);
      } catch (JvmOutOfMemoryException e) {
        errors++;
      }
    }
    slots.release();
    script.gc();
    return new Outcome(List.of(script.collections().split(" ", -1)), errors);
  }

  private void run(Step step) {
    switch (step.kind()) {
      case KEEP -> keep(step);
      case WASTE -> script.discard(step.count(), step.bytes() - Step.HEADER_BYTES);
      case DROP -> slots.set(step.slot(), null);
      case COLLECT -> script.gc();
    }
  }

  private void keep(Step step) {
    slots.set(step.slot(), null);
    Handle group = script.references(step.count());
    slots.set(step.slot(), group);
    group.release();
    for (int i = 0; i < step.count(); i++) {
      // Holding the group while allocating would make it a root, and so the first to be copied.
      Handle array = script.object(step.bytes());
      group = slots.get(step.slot());
      group.set(i, array);
      group.release();
      array.release();
    }
  }
}
