package io.jvmmemory.interpreter.code;

import io.jvmmemory.thread.Frame;

/** Puts values on the operand stack. Only the first can have been computed from operands there. */
final class Push extends Statement {
  private final Expression first;
  private final Expression[] rest;

  Push(Run run, Expression first, Expression[] rest) {
    super(run);
    this.first = first;
    this.rest = rest;
  }

  @Override
  public Instruction execute(Context context) {
    perform(context);
    return next();
  }

  void perform(Context context) {
    Frame frame = context.frame;
    long bits = first.asAny(context);
    consume(context);
    first.kind.push(frame, bits);
    for (Expression value : rest) {
      value.kind.push(frame, value.asAny(context));
    }
  }
}
