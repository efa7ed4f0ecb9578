package io.jvmmemory.interpreter.code;

/** An instruction that is decoded from bytecode. */
abstract class Statement extends Instruction {
  /**
   * A run of bytecodes.
   *
   * @param consumed the operand slots from before the run that it uses up
   */
  record Run(Code code, int startPc, int lastPc, int nextPc, int steps, int consumed) {
    /** The one bytecode at {@code pc}, for a statement that does not fall through. */
    static Run at(Code code, int pc) {
      return new Run(code, pc, pc, pc, 1, 0);
    }

    /** Returns this run with one more bytecode, which only transfers control. */
    Run extendedTo(int targetPc) {
      return new Run(code, startPc, lastPc, targetPc, steps + 1, consumed);
    }
  }

  final Code code;
  final int nextPc;
  private final int consumed;
  private Instruction next;

  Statement(Run run) {
    super(run.startPc(), run.lastPc(), run.steps());
    code = run.code();
    nextPc = run.nextPc();
    consumed = run.consumed();
    next =
        new Link(nextPc) {
          @Override
          public Instruction execute(Context context) {
            next = code.decoded(pc);
            return next;
          }
        };
  }

  /** Drops the operands that this statement's expressions have read in place. */
  final void consume(Context context) {
    if (consumed != 0) {
      context.frame.drop(consumed);
    }
  }

  /** Returns the instruction that follows this one. */
  final Instruction next() {
    return next;
  }

  @Override
  public final Instruction firstStep() {
    return steps == 1 ? this : Decoder.step(code, startPc);
  }

  @Override
  public Instruction refreshed() {
    return code.decoded(startPc);
  }
}
