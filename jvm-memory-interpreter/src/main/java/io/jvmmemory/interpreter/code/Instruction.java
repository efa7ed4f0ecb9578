package io.jvmmemory.interpreter.code;

/** The unit of dispatch: a run of bytecodes, or one step of the virtual machine's own. */
public abstract class Instruction {
  /** The PC of an instruction that stands for no bytecode. */
  public static final int NO_PC = -1;

  /** The PC of the first bytecode. */
  public final int startPc;

  /** The PC of the last bytecode, which is the one with the effect. */
  public final int pc;

  /** The number of bytecodes, or 1. */
  public final int steps;

  /** Makes a step of the virtual machine's own. */
  protected Instruction() {
    this(NO_PC, NO_PC, 1);
  }

  Instruction(int startPc, int pc, int steps) {
    this.startPc = startPc;
    this.pc = pc;
    this.steps = steps;
  }

  /** Runs this instruction in the current frame, and returns the next. */
  public abstract Instruction execute(Context context);

  /** Returns an instruction for only the first step of this one. */
  public Instruction firstStep() {
    return this;
  }

  /** Returns what now stands in this instruction's place, after a change of breakpoints. */
  public Instruction refreshed() {
    return this;
  }
}
