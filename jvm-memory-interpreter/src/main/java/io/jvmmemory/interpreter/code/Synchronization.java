package io.jvmmemory.interpreter.code;

/** {@code monitorenter}, which runs again after it has blocked, and {@code monitorexit}. */
final class Synchronization extends Statement {
  private final boolean enters;

  Synchronization(Run run, boolean enters) {
    super(run);
    this.enters = enters;
  }

  @Override
  public Instruction execute(Context context) {
    long object = Fault.nonNull(context.frame.peekReference(0), pc);
    if (!enters) {
      context.exitMonitor(object);
    } else if (!context.enterMonitor(object)) {
      return this;
    }
    context.frame.drop(1);
    return next();
  }
}
