package io.jvmmemory.interpreter.code;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operand stack as a run of bytecodes leaves it: expressions, above what was there before. */
final class Operands {
  /** A value, with the PC where the bytecodes that compute it start and the number before those. */
  private record Pending(Expression value, int startPc, int stepsBefore) {}

  private final Code code;
  private final Cursor cursor;
  private final int runStart;
  private final List<Pending> pending = new ArrayList<>();
  private int consumed;
  private int steps;
  private boolean hasRepeated;

  /** The PC of the bytecode being decoded. */
  int pc;

  // Where that bytecode starts if the operands that it has taken so far are counted in.
  private int startPc;
  private int stepsBefore;

  Operands(Code code, Cursor cursor) {
    this.code = code;
    this.cursor = cursor;
    runStart = cursor.position;
    advance();
  }

  private void advance() {
    pc = cursor.position;
    startPc = pc;
    stepsBefore = steps;
  }

  /** Returns the number of bytecodes before the one being decoded. */
  int steps() {
    return steps;
  }

  /** Ends a bytecode that only computes {@code value}. */
  void add(Expression value) {
    pending.add(new Pending(value, startPc, stepsBefore));
    steps++;
    advance();
  }

  /** Counts the one step of a native method that the bytecode being decoded stands in for. */
  void addCalleeStep() {
    steps++;
  }

  /** Returns the top value, unless it is on the frame's own stack. */
  @Nullable Expression top() {
    return pending.isEmpty() ? null : pending.get(pending.size() - 1).value();
  }

  /**
   * Begins to add the top values again, and returns the last for {@link #add}. Returns null unless
   * they are of these kinds and can be evaluated twice: operands of the frame are gone by then, and
   * repeats of repeats would grow exponentially.
   */
  @Nullable Expression repeat(Kind... kinds) {
    List<Pending> top = pending.subList(Math.max(0, pending.size() - kinds.length), pending.size());
    List<Expression> values = new ArrayList<>();
    for (Pending each : top) {
      if (each.value().kind == kinds[values.size()]) {
        values.add(each.value());
      }
    }
    if (values.size() < kinds.length || consumed > 0 || hasRepeated) {
      return null;
    }
    hasRepeated = true;
    Expression last = values.remove(kinds.length - 1);
    for (Expression value : values) {
      pending.add(new Pending(value, startPc, stepsBefore));
    }
    return last;
  }

  Expression take(Kind kind) {
    if (pending.isEmpty()) {
      consumed += kind.slots();
      return new Expression.Operand(kind, consumed - kind.slots());
    }
    Pending top = pending.remove(pending.size() - 1);
    if (top.value().kind != kind) {
      throw cursor.malformed("The operand at PC " + pc + " has the wrong type");
    }
    startPc = top.startPc();
    stepsBefore = top.stepsBefore();
    return top.value();
  }

  /** Returns the run that ends with the bytecode being decoded. */
  Statement.Run run() {
    return runTo(cursor.position);
  }

  Statement.Run runTo(int nextPc) {
    return new Statement.Run(code, runStart, pc, nextPc, steps + 1, consumed);
  }

  /** Returns what pushes the values that the bytecode being decoded has not taken, if any. */
  @Nullable Push pushRemaining() {
    if (pending.isEmpty()) {
      return null;
    }
    Expression[] rest = new Expression[pending.size() - 1];
    for (int i = 0; i < rest.length; i++) {
      rest[i] = pending.get(i + 1).value();
    }
    Statement.Run run = new Statement.Run(code, runStart, runStart, startPc, stepsBefore, consumed);
    return new Push(run, pending.get(0).value(), rest);
  }
}
