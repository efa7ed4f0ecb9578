package io.jvmmemory.interpreter.code;

/** Stops the thread before the bytecode at its PC. */
final class Breakpoint extends Statement {
  Breakpoint(Code code, int pc) {
    super(Run.at(code, pc));
  }

  @Override
  public Instruction execute(Context context) {
    context.refund();
    context.breakpointReached();
    return new Passed(code, pc);
  }

  /** The bytecode under a breakpoint that has stopped its thread, and must not do so again. */
  private static final class Passed extends Statement {
    Passed(Code code, int pc) {
      super(Run.at(code, pc));
    }

    @Override
    public Instruction execute(Context context) {
      return Decoder.step(code, pc).execute(context);
    }

    @Override
    public Instruction refreshed() {
      return this;
    }
  }
}
