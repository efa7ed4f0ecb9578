package io.jvmmemory.testkit.operations;

import io.jvmmemory.collector.Capability;
import java.util.List;

/** Threads, their scopes and handles, and global handles. */
public final class HandleOperations {
  private HandleOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(25, dice -> new SwitchThread(dice.below(Mutator.THREADS))),
        new OperationKind(3, dice -> new EndThread()),
        new OperationKind(8, dice -> new OpenScope()),
        new OperationKind(8, dice -> new CloseScope()),
        new OperationKind(15, dice -> new Keep(dice.variable(), dice.variable())),
        new OperationKind(50, dice -> new Release(dice.variable())),
        new OperationKind(
            25, dice -> new NewGlobal(dice.below(Mutator.GLOBALS), dice.variable(), dice.oneIn(2))),
        new OperationKind(20, dice -> new LoadGlobal(dice.variable(), dice.below(Mutator.GLOBALS))),
        new OperationKind(8, dice -> new Pin(dice.below(Mutator.GLOBALS), dice.variable())),
        new OperationKind(8, dice -> new CloseGlobal(dice.below(Mutator.GLOBALS))));
  }

  /** Lets another thread run, and leaves this one idle with its roots. */
  public record SwitchThread(int thread) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.switchThread(thread);
    }
  }

  /** Ends the current thread. A new one takes its place. */
  public record EndThread() implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.endThread();
    }
  }

  /** Opens a scope. */
  public record OpenScope() implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.thread().openScope();
    }
  }

  /** Closes the innermost scope. */
  public record CloseScope() implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.closeScope();
    }
  }

  /** {@code target = source}, with a handle of the current thread. */
  public record Keep(int target, int source) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      MutatorThread thread = mutator.thread();
      mutator
          .choose(source)
          .ifPresent(
              kept ->
                  mutator.assign(
                      target, kept.object(), thread.scope().keep(kept.handle()), thread));
    }
  }

  /** {@code target = null}. */
  public record Release(int target) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.clear(target);
    }
  }

  /** Makes a strong or weak global handle. */
  public record NewGlobal(int global, int source, boolean weak) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator
          .choose(source)
          .ifPresent(
              value ->
                  mutator
                      .globals()
                      .set(
                          global,
                          weak ? value.handle().newWeakGlobal() : value.handle().newGlobal(),
                          value.object(),
                          weak));
    }
  }

  /** Pins an object with a global handle. A collector that moves and cannot pin must refuse. */
  public record Pin(int global, int source) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.choose(source).ifPresent(value -> pin(mutator, value));
    }

    private void pin(Mutator mutator, Variable value) {
      boolean possible =
          !mutator.collectorIs(Capability.MOVING) || mutator.collectorIs(Capability.PINNING);
      try {
        mutator.globals().set(global, value.handle().pin(), value.object(), false);
      } catch (UnsupportedOperationException e) {
        if (possible) {
          throw e;
        }
        return;
      }
      if (!possible) {
        throw Mutator.disagreement("a collector that cannot pin has not refused to");
      }
    }
  }

  /** {@code target = global}, which revives garbage that a weak handle still refers to. */
  public record LoadGlobal(int target, int global) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.globals().load(target, global);
    }
  }

  /** Closes a global handle. */
  public record CloseGlobal(int global) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.globals().close(global);
    }
  }
}
