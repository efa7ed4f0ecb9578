package io.jvmmemory.interpreter.code;

import java.util.Arrays;

/** The control transfer instructions (JVMS 2.11.7), and {@code athrow}. */
final class Jumps {
  private Jumps() {}

  /** {@code goto} and {@code nop}, whose run gives the target as the next PC. */
  static final class Always extends Statement {
    Always(Run run) {
      super(run);
    }

    @Override
    public Instruction execute(Context context) {
      return next();
    }
  }

  /** A comparison of two ints or references. */
  static final class If extends Statement {
    /** For eq, ne, lt, ge, gt and le, whether less, equal and greater (bits 0 to 2) jump. */
    private static final int[] OUTCOMES = {0b010, 0b101, 0b001, 0b110, 0b100, 0b011};

    private final int outcomes;
    private final Expression left;
    private final Expression right;
    private Instruction target;

    If(Run run, int condition, Expression left, Expression right, int targetPc) {
      super(run);
      outcomes = OUTCOMES[condition];
      this.left = left;
      this.right = right;
      target =
          new Link(targetPc) {
            @Override
            public Instruction execute(Context context) {
              target = code.decoded(pc);
              return target;
            }
          };
    }

    @Override
    public Instruction execute(Context context) {
      boolean ofInts = left.kind == Kind.INT;
      long a = ofInts ? left.asInt(context) : left.asReference(context);
      long b = ofInts ? right.asInt(context) : right.asAny(context);
      consume(context);
      return (outcomes & (a < b ? 0b001 : a == b ? 0b010 : 0b100)) == 0 ? next() : target;
    }
  }

  /** {@code tableswitch} and {@code lookupswitch}, whose run gives the default as the next PC. */
  static final class Switch extends Statement {
    private final Expression key;
    private final int[] keys;
    private final int[] targetPcs;
    private final boolean dense;

    Switch(Run run, Expression key, int[] keys, int[] targetPcs) {
      super(run);
      this.key = key;
      this.keys = keys;
      this.targetPcs = targetPcs;
      dense = keys.length > 0 && (long) keys[keys.length - 1] - keys[0] == keys.length - 1;
    }

    @Override
    public Instruction execute(Context context) {
      int value = key.asInt(context);
      consume(context);
      long index = dense ? (long) value - keys[0] : Arrays.binarySearch(keys, value);
      return index >= 0 && index < keys.length ? code.at(targetPcs[(int) index]) : next();
    }
  }

  /** {@code jsr}. */
  static final class Subroutine extends Statement {
    private final int targetPc;

    Subroutine(Run run, int targetPc) {
      super(run);
      this.targetPc = targetPc;
    }

    @Override
    public Instruction execute(Context context) {
      context.frame.pushReturnAddress(nextPc);
      return code.at(targetPc);
    }
  }

  /** {@code ret}. */
  static final class SubroutineReturn extends Statement {
    private final int local;

    SubroutineReturn(Run run, int local) {
      super(run);
      this.local = local;
    }

    @Override
    public Instruction execute(Context context) {
      return code.at(context.frame.getReturnAddress(local));
    }
  }

  /** {@code athrow}. */
  static final class Throw extends Statement {
    private final Expression exception;

    Throw(Run run, Expression exception) {
      super(run);
      this.exception = exception;
    }

    @Override
    public Instruction execute(Context context) {
      long object = Fault.nonNull(exception.asReference(context), pc);
      context.frame.setPc(pc);
      return context.raise(object);
    }
  }
}
