package io.jvmmemory.interpreter.vm;

import io.jvmmemory.interpreter.code.Context;
import io.jvmmemory.interpreter.code.Instruction;

/** Runs host code in the current frame, which is native. */
final class NativeStep extends Instruction {
  private final Native body;

  NativeStep(Native body) {
    this.body = body;
  }

  @Override
  public Instruction execute(Context context) {
    return ((GuestThread) context).call.run(body);
  }
}
